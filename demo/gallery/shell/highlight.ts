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
hljs.registerLanguage('javascript', typescript); // What a `<script>` holds.

/** Text, escaped and coloured as a file with this extension. */
export function highlight(text: string, extension: string): unknown {
  return unsafeHTML(hljs.highlight(text, { language: extension }).value);
}
