import { expect } from 'chai';
import { drawn, eventually, longBlocks, styledPage } from '../../support/markdown.js';

const page = styledPage();

describe('accessibility', () => {
  const text = [
    '# Title\n\nSome `code`, a [link](/a) and ![a chart](https://a.test/a.png).\n\n> Quoted\n\n- [x] done\n- [ ] open',
    `\`\`\`js\n// why\nconst a = call("${'wide '.repeat(60)}", 1);\n\`\`\``,
    `${'| heading '.repeat(30)}|\n${'|-'.repeat(30)}|\n${'| cell '.repeat(30)}|`,
    `A formula $x^2$ and a note[^1].\n\n$$\n${'a + '.repeat(90)}b\n$$\n\n[^1]: The note.`,
    'Docker הוא כלי\n\n- פריט\n- Item',
    longBlocks.list!(300),
  ].join('\n\n');

  for (const scheme of ['light', 'dark']) {
    it(`has nothing for axe to find in ${scheme}`, async () => {
      await import('axe-core/axe.min.js' as string);
      const { axe } = window as unknown as { axe: typeof import('axe-core') };
      page.style.cssText = `color-scheme: ${scheme}; color: var(--_text); background: light-dark(#fff, #181818);
        --_text: light-dark(#111, #eee); --_muted: light-dark(#595959, #aaa); --_surface: light-dark(#f0f0f0, #2c2c2c);
        --_accent: light-dark(#25d, #9af); --_mono: monospace`;
      const container = page.appendChild(drawn(text));
      await eventually(() => container.querySelector('.keyword') && container.querySelector('math'));
      const { violations } = await axe.run(container);
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]!.html}`)).to.deep.equal([]);
    });
  }
});
