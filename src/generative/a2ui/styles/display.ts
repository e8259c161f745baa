import { css } from 'lit';

/** Text, icons and media. */
export const displayStyles = css`
  .surface .markdown a {
    color: var(--a2ui-color-primary);
  }
  [role='heading'] {
    font-weight: 600;
    line-height: 1.25;
  }
  .title-h1 {
    font-size: 1.75em;
  }
  .title-h2 {
    font-size: 1.4em;
  }
  .title-h3 {
    font-size: 1.15em;
  }
  .title-h5,
  .caption,
  .hint,
  .problem,
  legend,
  label > span {
    font-size: 0.875em;
  }
  .caption,
  .hint {
    color: var(--_muted);
  }
  svg {
    display: block;
    width: 1.35em;
    height: 1.35em;
    fill: currentColor;
  }
  .emoji {
    font-size: 1.35em;
    line-height: 1;
  }

  .media {
    display: block;
    width: 100%;
    border-radius: var(--_corner);
  }
  .mediumFeature {
    max-height: 16rem;
  }
  .largeFeature {
    max-height: 25rem;
  }
  .header {
    height: 10rem;
  }
  .smallFeature {
    width: 6rem;
  }
  .avatar {
    width: 2.75rem;
    height: 2.75rem;
    border-radius: 50%;
  }
  .media.icon {
    width: 1.5rem;
    height: 1.5rem;
  }
  button.media {
    display: flex;
    flex-direction: column;
    gap: 0.25em;
    padding: 0.75em 0.125em;
    border-style: dashed;
    background: var(--a2ui-color-secondary);
    color: var(--_muted);
    font-size: 0.8em;
    font-weight: 400;
    overflow-wrap: anywhere;
  }
  button:is(.avatar, .icon) {
    padding: 0;
  }
  button:is(.avatar, .icon) span {
    display: none;
  }
`;
