import type { Tokens } from 'marked';
import { maskFormulas } from './math.js';

/**
 * GFM ends a cell at every bar, and drops the cells that are left over, so `$P(A|B)$` would lose text.
 * This splits a row again if it has the right number of cells once the bars in formulas are ignored.
 */
export function rejoinFormulas({ raw, rows }: Tokens.Table): void {
  const lines = raw.split('\n').slice(2);
  rows.forEach((cells, row) => {
    const texts = splitOutsideFormulas(lines[row] ?? '');
    if (texts.length !== cells.length) return;
    cells.forEach((cell, column) => {
      cell.text = texts[column]!;
    });
  });
}

function splitOutsideFormulas(line: string): string[] {
  const inner = line.trim().replace(/^\||(?<!\\)\|$/g, '');
  const texts: string[] = [];
  let start = 0;
  for (const { length } of maskFormulas(inner).split(/(?<!\\)\|/)) {
    const text = inner.slice(start, start + length);
    texts.push(text.trim().replaceAll('\\|', '|'));
    start += length + 1;
  }
  return texts;
}
