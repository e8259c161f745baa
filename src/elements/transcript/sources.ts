// The list of a reply's sources, which loads when a reply first has one.
import { css, html, nothing, type TemplateResult } from 'lit';
import type { Source } from '../../core/view-model/types.js';
import { formatNumber } from '../../locales/format.js';
import { safeLink, webUrl } from '../../markdown/urls.js';
import type { ChatLabels } from '../labels.js';

/** A source is a link by the same rule as one in a reply. Its host shows where the link really leads. */
function renderSource({ title, url }: Source, number: string): TemplateResult {
  const href = url && safeLink(url);
  const host = href && webUrl(href)?.host.replace(/^www\./, '');
  const name = title ?? (host || url);
  const content = html`<small aria-hidden="true">${number}</small>
    <span dir="auto">${name}</span>
    ${host && host !== name ? html`<small dir="ltr">${host}</small>` : nothing}`;
  return href
    ? html`<a part="source" href=${href} title=${title ?? href} target="_blank" rel="noopener noreferrer"
        >${content}</a
      >`
    : html`<span part="source" title=${name ?? nothing}>${content}</span>`;
}

export function renderSources(sources: readonly Source[], labels: ChatLabels): unknown {
  if (!sources.length) return nothing;
  const items = sources.map(
    (source, index) => html`<li>${renderSource(source, formatNumber(index + 1, labels.locale))}</li>`,
  );
  return html`<div class="sources" part="sources">
    <small aria-hidden="true">${labels.sources}</small>
    <ol aria-label=${labels.sources}>
      ${items}
    </ol>
  </div>`;
}

export const styles = css`
  .sources {
    margin-top: 0.9em;
  }
  .sources ol {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em;
    margin: 0.3em 0 0.2em;
    padding: 0;
    list-style: none;
  }
  .sources li {
    max-width: min(100%, 22em);
  }
  .sources li > * {
    display: flex;
    align-items: baseline;
    gap: 0.5em;
    padding: 0.3em 0.75em;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 0.75);
    color: inherit;
    font-size: 0.87em;
    text-decoration: none;
    white-space: nowrap;
  }
  .sources a:hover {
    background: var(--_surface);
  }
  .sources [dir] {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .sources small[dir] {
    flex: none;
    max-width: 12em;
  }
`;
