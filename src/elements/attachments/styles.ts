import { css } from 'lit';

export const styles = css`
  .files {
    display: flex;
    flex-wrap: wrap;
    align-items: end;
    gap: 0.4em;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .composer .files {
    flex-basis: 100%;
    max-height: 10em;
    padding: 0.2em 0.2em 0.3em;
    overflow-y: auto;
  }
  .assistant .files {
    margin-top: 0.75em;
  }
  .user:not(.editing) .files {
    justify-content: end;
    margin-bottom: 0.4em;
  }
  .file {
    display: flex;
    align-items: center;
    gap: 0.5em;
    max-width: 16em;
    min-height: 3em;
    padding: 0.3em 0.6em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    font-size: 0.875em;
  }
  .file > :is(span, a) {
    overflow: hidden;
    color: inherit;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .file > .icon {
    margin-inline-end: -0.3em;
  }
  .file > :is(canvas, img) {
    flex: none;
    width: 2.4em;
    height: 2.4em;
    margin-inline-start: -0.3em;
    border-radius: calc(var(--_radius) * 0.6);
    object-fit: cover;
  }
  :is(.user:not(.editing), .assistant) .file:has(canvas, img) {
    flex-direction: column;
    gap: 0.2em;
    padding: 0.3em;
  }
  :is(.user:not(.editing), .assistant) .file > :is(canvas, img) {
    width: 11em;
    height: 8em;
    margin: 0;
  }
  :is(.user:not(.editing), .assistant) .file > :is(canvas, img) + * {
    max-width: 10.5em;
  }
  .assistant .agent-file:has(canvas, img) {
    align-items: start;
    max-width: 100%;
    padding: 0;
    border: 0;
  }
  .assistant .agent-file > :is(canvas, img) {
    width: auto;
    height: auto;
    max-width: min(100%, 32em);
    max-height: 32em;
    margin: 0;
    object-fit: contain;
  }
  .agent-file > button {
    overflow: hidden;
    padding: 0.25em 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    text-decoration: underline;
    text-overflow: ellipsis;
    white-space: nowrap;
    cursor: pointer;
  }
  .uploading {
    position: relative;
    overflow: hidden;
  }
  .uploading > svg {
    color: var(--_muted);
    animation: upload-spin 1s linear infinite;
  }
  .file > svg,
  .file > .icon {
    flex: none;
  }
  .failed.file {
    max-width: min(24em, 100%);
    border-color: var(--_danger);
  }
  .failed.file .cause {
    display: block;
    line-height: 1.25;
    white-space: normal;
  }
  .failed.file > svg {
    color: var(--_danger);
  }
  .file progress {
    position: absolute;
    inset: auto 0 0;
    width: 100%;
    height: 3px;
    border: 0;
    background: none;
    appearance: none;
  }
  .file progress:indeterminate {
    opacity: 0;
  }
  .file progress::-webkit-progress-bar {
    background: var(--_border);
  }
  .file progress::-webkit-progress-value {
    background: var(--_accent);
  }
  .file progress::-moz-progress-bar {
    background: var(--_accent);
  }
  @keyframes upload-spin {
    to {
      rotate: 1turn;
    }
  }
`;
