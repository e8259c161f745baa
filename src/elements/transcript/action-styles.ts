import { css } from 'lit';

/** A turn reserves the room for its buttons, so that nothing moves when they are created. */
export const actionStyles = css`
  .user:not(.queued),
  .has-actions {
    padding-bottom: 2.1em;
  }
  .actions {
    display: flex;
    height: 2.1em;
    margin: 0 -0.4em -2.1em;
    align-items: end;
  }
  .actions .icon {
    font-size: 0.87em;
    border-radius: calc(var(--_radius) * 0.66);
  }
  .user .actions {
    margin-inline: 0;
  }
  .down svg {
    rotate: 180deg;
  }
  .actions [aria-pressed='true'] svg {
    fill: color-mix(in srgb, currentColor 35%, transparent);
    color: var(--_accent);
  }
  @media (hover: hover) {
    .user:not(:hover, :focus-within) .actions > :not(.switcher) {
      opacity: 0;
    }
  }
`;
