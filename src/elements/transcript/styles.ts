import { css } from 'lit';

/**
 * Spacing is a top margin on whatever is visible, so a part that draws nothing takes no room.
 * `content-visibility` also clips a chunk, which would cut off a card's menu. The last chunk and the focused
 * chunk therefore go without it.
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
  /* In an empty thread, the greeting and the composer meet in the middle. */
  .scroller[data-empty] {
    display: flex;
    flex: 1 1 auto;
  }
  /* The greeting's box fills the transcript, so that a page can give it a background or align it differently. */
  .scroller[data-empty] > .column {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    max-width: none;
    padding: 0;
  }
  .scroller[data-empty] + .dock {
    flex: 1.3 0 auto;
    align-content: start;
  }
  .scroller[data-empty] + .dock .suggestions {
    justify-content: center;
    margin-bottom: 0.4em;
  }
  .empty {
    display: grid;
    flex: 1 0 auto;
    place-content: end center;
    padding: 1.25em 1.15em;
    text-align: center;
    text-wrap: balance;
  }
  .empty p {
    margin: 0;
    font-size: 1.6em;
    font-weight: 500;
    line-height: 1.25;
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
  /* A chunk of these is as tall as one that the browser skips. */
  .placeholder {
    height: 80px;
  }
  .user,
  .reply,
  .reasoning {
    margin-top: 0.75em;
  }
  .reply:empty,
  .bubble:empty {
    display: none;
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
  .user + * {
    margin-top: -0.5em;
  }
  .jump {
    position: absolute;
    bottom: calc(100% + 0.75em);
    left: calc(50% - 1.125em);
    border: 1px solid var(--_border);
    background: var(--_background);
    box-shadow: 0 2px 8px #0002;
  }
  .working {
    display: flex;
    align-items: center;
    gap: 0.3em;
    height: 1.2em;
    margin-top: 0.9em;
    color: var(--_muted);
  }
  .working > span {
    border: 0.2em solid;
    border-radius: 50%;
    animation: pulse 0.6s ease-in-out infinite alternate;
  }
  .working > :nth-child(1) {
    animation-delay: -0.4s;
  }
  .working > :nth-child(2) {
    animation-delay: -0.2s;
  }
  /* Text that is streaming already shows that the agent is working. */
  .rows[data-writing] + .working > span {
    visibility: hidden;
    animation: none;
  }
  @keyframes pulse {
    to {
      opacity: 0.3;
    }
  }
  @media (forced-colors: active) {
    .bubble {
      border: 1px solid;
    }
  }
`;
