import { css } from 'lit';

/**
 * Space is a margin on top of whatever shows, so a row with nothing in it takes none. Skipping a chunk also clips
 * it, which would cut off a card's menu: the last chunk, and the one with the focus, are left alone.
 */
export const transcriptStyles = css`
  .scroller {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: hidden auto;
    overflow-anchor: none;
    outline-offset: -2px;
    scrollbar-color: var(--_border) transparent;
    scrollbar-gutter: stable both-edges;
    scrollbar-width: thin;
  }
  .reading {
    overflow-anchor: auto;
  }
  .column {
    max-width: var(--_column);
    margin: 0 auto;
    padding: 0.25em 1.15em 1em;
  }
  .empty {
    position: absolute;
    inset: 0;
    display: grid;
    place-content: safe center;
    padding: 1em;
    text-align: center;
  }
  .empty p {
    margin: 0;
    font-size: 1.5em;
    font-weight: 600;
    letter-spacing: -0.015em;
  }
  .chunk {
    display: flow-root;
    margin: 0 -0.75em;
    padding: 0 0.75em;
    contain-intrinsic-block-size: auto 4000px;
  }
  .chunk:not(:last-child, :focus-within) {
    content-visibility: auto;
  }
  .user,
  .reply,
  .reasoning,
  .card,
  .notice {
    margin-top: 0.75em;
  }
  .reply:empty,
  .bubble:empty {
    display: none;
  }
  .hosted {
    display: block;
  }
  /* Without the emphasis, a page's reset would win. */
  .hosted::slotted(:not(:empty)) {
    margin-top: 0.75em !important;
  }
  .user {
    display: flex;
    flex-direction: column;
    align-items: end;
  }
  .bubble {
    max-width: 85%;
    padding: 0.55em 1em;
    border-radius: calc(var(--_radius) * 1.5);
    background: var(--_surface);
    white-space: pre-wrap;
  }
  .queued .bubble {
    border: 1px dashed var(--_muted);
    background: none;
  }
  .queued small {
    margin: 0.2em 0.75em 0;
  }
  .cut-off {
    margin-top: 0.4em;
    font-style: italic;
  }
  .user:not(.queued),
  .ends-turn {
    padding-bottom: 2.1em;
  }
  .user + * {
    margin-top: -0.5em;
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
    .user:not(:hover, :focus-within) .actions {
      opacity: 0;
    }
  }
  summary {
    display: flex;
    align-items: center;
    gap: 0.5em;
    border-radius: inherit;
    cursor: pointer;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  [open] > summary > svg:last-child {
    rotate: 180deg;
  }
  .reasoning {
    color: var(--_muted);
    font-size: 0.93em;
  }
  .reasoning summary {
    gap: 0.2em;
    width: fit-content;
    min-height: 24px;
  }
  .reasoning > div {
    margin-top: 0.4em;
    padding-inline-start: 0.9em;
    border-inline-start: 2px solid var(--_border);
  }
  .card,
  .notice {
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
  }
  .error > svg {
    color: var(--_danger);
  }
  .notice {
    display: flex;
    align-items: center;
    gap: 0.7em;
    padding-block: 0.6em;
    padding-inline: 0.9em 0.6em;
  }
  .notice p {
    display: grid;
    flex: 1;
    margin: 0;
    font-size: 0.93em;
    overflow-wrap: anywhere;
    justify-items: start;
  }
  .notice strong {
    font-weight: 600;
  }
  .error {
    border-color: color-mix(in srgb, var(--_danger) 35%, transparent);
    background: color-mix(in srgb, var(--_danger) 6%, transparent);
  }
  .working {
    width: 0.7em;
    height: 0.7em;
    margin: 0.9em 0 0.5em;
    border: 0.35em solid;
    border-radius: 50%;
    color: var(--_muted);
  }
  .working[data-writing] {
    visibility: hidden;
  }
  .working:not([data-writing]) {
    animation: pulse 0.7s ease-in-out infinite alternate;
  }
  @keyframes pulse {
    to {
      opacity: 0.3;
    }
  }
`;
