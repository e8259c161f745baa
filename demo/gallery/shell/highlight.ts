import hljs from 'highlight.js/lib/core';
import css from 'highlight.js/lib/languages/css';
import json from 'highlight.js/lib/languages/json';
import typescript from 'highlight.js/lib/languages/typescript';
import xml from 'highlight.js/lib/languages/xml';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';

// The chat's own, much smaller highlighter loses its place in nested templates, which every story has.
for (const [name, language] of Object.entries({ css, json, typescript, xml }))
  hljs.registerLanguage(name, language);
hljs.registerAliases('vue', { languageName: 'xml' });
// The XML grammar looks this language up for the content of a `<script>`.
hljs.registerLanguage('javascript', typescript);

/** Escapes the text, and colours it as a file with this extension. */
export function highlight(text: string, extension: string): unknown {
  return unsafeHTML(hljs.highlight(text, { language: extension }).value);
}
