import { css } from 'lit';

/**
 * Blocks have a margin above and none below, so containment cannot change the space between them.
 * Groups contain style from the start: gaining that with `content-visibility` would renumber every list.
 * A long table is laid out a section at a time, in equal columns: fitting columns to content would
 * measure every row again on every frame.
 */
export const markdownStyles = css`
  .markdown {
    overflow-wrap: break-word;
    white-space: pre-line;
  }
  .markdown :where(p, ul, ol, blockquote, hr, .code, .table) {
    margin: 0.75em 0 0;
  }
  .markdown :where(h1, h2, h3, h4, h5, h6) {
    margin: 1.25em 0 0;
    font-size: 1em;
    font-weight: 600;
    line-height: 1.3;
  }
  .markdown .h1 {
    font-size: 1.4em;
  }
  .markdown .h2 {
    font-size: 1.2em;
  }
  .markdown .h3 {
    font-size: 1.075em;
  }
  .markdown :where(li, li > ul, li > ol) {
    margin-top: 0.25em;
  }
  .markdown > :first-child,
  .markdown :is(li, blockquote):not(.continued) > p:first-child,
  .markdown :is(.continued, .task > input + p) {
    margin-top: 0;
  }
  .markdown li > :is(.code, .table) {
    margin-bottom: 0.75em;
  }
  .markdown .group {
    contain: layout style;
    contain-intrinsic-block-size: auto 3000px;
  }
  .markdown .group:not(:last-child) {
    content-visibility: auto;
  }
  .markdown :is(ul, ol) {
    padding-inline-start: 1.75em;
  }
  .markdown [data-mixed] {
    padding-inline-end: 1.75em;
  }
  .markdown [dir='rtl'] > li:not([dir]),
  .markdown [dir='rtl'] th:not([dir], [class]),
  .markdown [dir='rtl'] td:not([dir], [class]) {
    unicode-bidi: plaintext;
    text-align: right;
  }
  .markdown :is(.task, li.continued) {
    list-style: none;
  }
  .markdown .task > input {
    float: inline-start;
    width: 1em;
    height: 1em;
    margin: calc(0.5lh - 0.5em) 0 0;
    margin-inline-start: -1.5em;
    font: inherit;
  }
  .markdown blockquote {
    display: flow-root;
    padding-inline-start: 1em;
    border-inline-start: 3px solid var(--_border);
    color: var(--_muted);
  }
  .markdown hr {
    border: 0;
    border-top: 1px solid var(--_border);
  }
  .markdown a {
    color: var(--_accent);
    text-underline-offset: 0.15em;
  }
  .markdown img {
    max-width: 100%;
    border-radius: calc(var(--_radius) / 2);
    vertical-align: middle;
  }
  .markdown button {
    min-height: 24px;
    padding: 0.25em 0.6em;
    border: 0;
    border-radius: calc(var(--_radius) / 2);
    background: none;
    color: var(--_muted);
    font: inherit;
    cursor: pointer;
  }
  .markdown button:hover,
  .markdown .image .description {
    color: var(--_text);
  }
  .markdown .image button {
    max-width: 100%;
    border: 1px dashed var(--_muted);
    font-size: 0.875em;
    text-align: start;
  }
  .markdown .image .description {
    display: block;
  }
  .markdown :focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
  .markdown code {
    font: 0.875em var(--_mono);
  }
  .markdown :not(pre) > code {
    unicode-bidi: plaintext;
    padding: 0.1em 0.35em;
    border-radius: 0.3em;
    background: var(--_surface);
  }
  .markdown :is(.code, .table) {
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.75);
  }
  .markdown .code {
    background: var(--_surface);
    color: var(--_text);
  }
  .markdown .code-bar {
    display: flex;
    align-items: center;
    justify-content: space-between;
    padding: 0.35em 0.5em 0;
    padding-inline-start: 1.1em;
    color: var(--_muted);
    font-size: 0.8em;
    user-select: none;
  }
  .markdown :is(pre, .table) {
    overflow-x: auto;
  }
  .markdown pre {
    margin: 0;
    padding: 0.35em 0.875em 0.75em;
    border-radius: inherit;
    direction: ltr;
    font: inherit;
    white-space: normal;
  }
  .markdown pre code {
    display: block;
    line-height: 1.55;
  }
  .markdown pre code > span {
    display: block;
    width: max-content;
    contain: content;
    white-space: pre;
    tab-size: 4;
  }
  .markdown .keyword {
    color: light-dark(#b4233c, #ff9492);
  }
  .markdown .string {
    color: light-dark(#17692f, #8fdb9c);
  }
  .markdown .literal {
    color: light-dark(#0b57b0, #8cc4ff);
  }
  .markdown .name {
    color: light-dark(#6f3bc4, #d2b0ff);
  }
  .markdown .comment {
    color: var(--_muted);
  }
  .markdown table {
    width: 100%;
    border-spacing: 0;
    font-size: 0.9375em;
  }
  .markdown [data-long] {
    display: block;
  }
  .markdown [data-long] > * {
    display: table;
    width: 100%;
    table-layout: fixed;
    contain: layout;
  }
  .markdown [data-long] :is(th, td) {
    width: 9em;
    min-width: 0;
    white-space: normal;
  }
  .markdown :where(th, td) {
    padding: 0.4em 0.75em;
    text-align: start;
    vertical-align: top;
    white-space: nowrap;
  }
  .markdown [data-wrap] {
    min-width: 11em;
    white-space: normal;
  }
  .markdown [data-wrap='wide'] {
    min-width: 16em;
  }
  .markdown th {
    background: var(--_surface);
    font-weight: 600;
  }
  .markdown td {
    border-top: 1px solid var(--_border);
  }
  .markdown .left {
    text-align: left;
  }
  .markdown .center {
    text-align: center;
  }
  .markdown .right {
    text-align: right;
  }

  .markdown .footnote-reference {
    line-height: 0;
  }
  .markdown .footnote-reference > button,
  .markdown .footnote-back {
    min-height: 0;
    padding: 0 0.15em;
    color: var(--_accent);
    line-height: 1.2;
  }
  .markdown .footnote-back {
    margin-inline-start: 0.2em;
  }
  .markdown .footnotes {
    margin-top: 1.25em;
    padding-top: 0.5em;
    border-top: 1px solid var(--_border);
    color: var(--_muted);
    font-size: 0.875em;
  }
  .markdown [data-note]:focus {
    color: var(--_text);
    outline-offset: 2px;
  }

  .markdown .math {
    display: inline-flex;
    max-width: 100%;
    margin-block: -0.3em;
    padding: 0.3em 0.08em;
    overflow: auto hidden;
    contain: paint;
    direction: ltr;
    scrollbar-width: thin;
  }
  .markdown .math.display {
    display: block;
    margin: 0.5em 0 0;
  }
  .markdown .math > code {
    white-space: pre-wrap;
  }
  .markdown .display > code {
    display: block;
    padding: 0.5em 0.875em;
  }
`;
