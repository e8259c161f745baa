export { mediaPolicy, safeLink, webUrl } from './parse/urls.js';
