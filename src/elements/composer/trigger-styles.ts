import { css } from 'lit';

export const triggerStyles = css`
  .trigger-list {
    position: absolute;
    z-index: 2;
    inset: auto 0 calc(100% + 0.5em);
    max-height: min(16em, 35dvh, var(--_room-above, 100dvh) - 1em);
    padding: 0.35em;
    overflow-y: auto;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_background);
    box-shadow: 0 6px 24px #0002;
    scroll-padding: 0.35em;
    scrollbar-width: thin;
  }
  .trigger-list [role='option'] {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    column-gap: 0.75em;
    padding: 0.4em 0.7em;
    border-radius: calc(var(--_radius) * 0.66);
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  .trigger-list [aria-selected='true'] {
    background: var(--_surface);
    box-shadow: inset 0 0 0 1px var(--_border);
  }
  .trigger-list bdi {
    font-weight: 500;
  }
  @media (forced-colors: active) {
    .trigger-list [aria-selected='true'] {
      outline: 2px solid;
    }
  }
`;
