// The module script. A page without a bundler gets Lit from here, to write its cards with.
export * from '../index.js';
export { css, html, LitElement } from 'lit';
