import { expect } from 'chai';
import {
  createView,
  drawn,
  lines,
  loadLazyParts,
  soFar,
  streamed,
  styledPage,
  texts,
} from '../../support/markdown.js';

const page = styledPage();
await loadLazyParts();

const tex = String.raw;
/** The TeX of each formula that was typeset. */
const typeset = (root: Element) => texts(root, 'math annotation');

describe('maths', () => {
  it('is typeset between each kind of delimiter', () => {
    const container = streamed(tex`\(x^*y^* \in \{0,1\}\), $a_1 + b_1$, \[c\] and $$d$$`, 1);
    expect(typeset(container)).to.deep.equal([tex`x^*y^* \in \{0,1\}`, 'a_1 + b_1', 'c', 'd']);
    const displays = Array.from(container.querySelectorAll('math'), (math) => math.getAttribute('display'));
    expect(displays).to.deep.equal([null, null, 'block', 'block']);
    expect(container.querySelector('em')).to.equal(null);
  });

  const formula = 'a\n=\nb\n- c\n> d';
  const places = {
    alone: `\\[\n${formula}\n\\]`,
    'straight after a line of text': `Thus:\n$$\n${formula}\n$$\nwhere`,
    'opened inside a line': `Thus \\[ ${formula} \\] holds`,
    'in an item': `1. Thus:\n   \\[\n   ${formula.replaceAll('\n', '\n   ')}\n   \\]\n2. Done`,
    'in a quote': `> $$\n> ${formula.replaceAll('\n', '\n> ')}\n> $$`,
  };
  for (const [place, text] of Object.entries(places)) {
    it(`keeps lines that look like Markdown in a formula ${place}`, () => {
      const container = streamed(text, 1);
      expect(typeset(container)).to.deep.equal([formula]);
      expect(container.querySelector('h1, ul')).to.equal(null);
    });
  }

  it('works inside emphasis, headings and cells, and over a blank line', () => {
    const container = drawn('# $a$\n\n*see $b^*$ here*\n\n| $c$ |\n| - |\n\n$$\nd\n\n+ e\n$$');
    expect(texts(container, 'h1 annotation, em annotation, th annotation')).to.deep.equal(['a', 'b^*', 'c']);
    expect(typeset(container).at(-1)).to.equal('d\n\n+ e');
  });

  it('keeps the bars of a formula in its cell', () => {
    const container = streamed('| a | b |\n| - | - |\n| $P(A|B)$ | $|x|$ |\n|5$|6$|', 1);
    expect(typeset(container)).to.deep.equal(['P(A|B)', '|x|']);
    expect(texts(container, 'tr:last-child td')).to.deep.equal(['5$', '6$']);
  });

  it('leaves prices, variables, code and escapes as text', () => {
    const plain = ['$5 now and $10 later', '$5-$10', 'from 5$ to 10$', '$HOME/$USER', '$ a $', '$$$ or $$$$'];
    for (const text of plain) expect(streamed(text, 1).innerHTML).to.equal(`<p dir="auto">${text}</p>`);
    expect(drawn(tex`\$a\$ as in \[1\] and \[this paper\]`).textContent).to.equal(
      '$a$ as in [1] and [this paper]',
    );
    expect(texts(drawn('$5 or `$a$`\n\n```\n$$\nb\n$$\n```'), 'code')).to.deep.equal(['$a$', '$$\nb\n$$']);
  });

  it('leaves a sentence between a price and a later dollar sign as text', () => {
    const plain = ['It costs $10, in US dollars ($).', 'About $25 per person ($$)'];
    for (const text of plain) expect(streamed(text, 1).innerHTML).to.equal(`<p dir="auto">${text}</p>`);
    expect(typeset(drawn('$2x$, $3 sin x$ and $2 ab - 1$'))).to.deep.equal(['2x', '3 sin x', '2 ab - 1']);
  });

  it('leaves price ratings as text', () => {
    for (const text of ['Cheap ($$) or dear ($$)', 'Bistro $$ in town. Cafe $$ by the sea']) {
      expect(streamed(text, 1).innerHTML).to.equal(`<p dir="auto">${text}</p>`);
    }
    expect(drawn('$$ab$$ $$sin x$$ $$net pay = gross - tax$$').querySelectorAll('.math').length).to.equal(3);
  });

  it('typesets an environment that names a small number of columns', () => {
    for (const name of ['alignat', 'alignat*', 'alignedat']) {
      const source = tex`\begin{${name}}{2}a&=b&c&=d\end{${name}}`;
      expect(typeset(drawn(`$$${source}$$`))).to.deep.equal([source]);
    }
  });

  it('shows TeX whole if it is invalid, too long or could take without end', () => {
    const sources = [
      tex`\(\nosuchcommand{*a*}\)`,
      tex`$\frac{a$`,
      `$$${'a+'.repeat(2001)}$$`,
      tex`$\def\a#1{\a{#1#1}}\a x$`,
      tex`$$\begin{alignat}{999999999}a\end{alignat}$$`,
      tex`$$\begin{align\label{}at}{999}a\end{align\label{}at}$$`,
      tex`$$\@firstoftwo\begin{a}{alignat}{999}a\end{alignat}$$`,
      tex`$\href{https://a.test}{a}$`,
      tex`$\includegraphics{/a.png}$`,
    ];
    for (const source of sources) expect(texts(drawn(source), '.math > code')).to.deep.equal([source]);
  });

  it('shows all of a block that is too long for one piece', () => {
    const source = `$$\n${lines(900, (i) => tex`a^*_{${i}} \\`)}\n$$`;
    const container = streamed(`${source}\n\nafter`, 700);
    expect(texts(container, '.math').join('\n')).to.equal(source);
    expect(texts(container, 'p')).to.deep.equal(['after']);
  });

  it('does not let a block that is never closed take the rest of the reply', () => {
    const container = streamed('$$\na^*\n\nThat was **it**.', 1);
    expect(texts(container, '.math, strong')).to.deep.equal(['$$\na^*', 'it']);
  });

  const numbered = (formula: string) => [
    tex`${formula} \tag{1}`,
    ...['equation', 'align', 'gather'].map((name) => tex`\begin{${name}}${formula}\end{${name}}`),
  ];

  it('is in view if it has a tag or an environment that LaTeX numbers', () => {
    for (const source of numbered('a = b')) {
      const box = page.appendChild(drawn(`$$${source}$$`)).querySelector('.math')!;
      expect(box.scrollWidth, source).to.equal(box.clientWidth);
    }
  });

  it('scrolls from its start if it is too wide', () => {
    const wide = `${'a + '.repeat(100)}b`;
    for (const source of [wide, ...numbered(wide)]) {
      const box = page.appendChild(drawn(`$$${source}$$`)).querySelector('.math')!;
      const indent = box.querySelector('mi')!.getBoundingClientRect().left - box.getBoundingClientRect().left;
      expect(indent).to.be.within(0, 50);
      expect(box.scrollWidth).to.be.within(box.clientWidth + 1, 10_000);
    }
  });

  it('makes no link and no id, and cannot cover the page', () => {
    const text = tex`$$\begin{align}a\label{b}\ref{c}\end{align}$$ $\rule{900em}{900em}$`;
    const container = page.appendChild(drawn(text));
    expect(typeset(container)).to.have.length(2);
    expect(container.querySelector('a, [id], [href]')).to.equal(null);
    expect(container.offsetHeight).to.be.below(600);
  });

  it('breaks no rule of a strict Content Security Policy, and asks for no font', async () => {
    const policy = document.createElement('meta');
    policy.httpEquiv = 'Content-Security-Policy';
    policy.content = "style-src 'none'; font-src 'none'; img-src 'none'";
    document.head.append(policy);
    const violations: string[] = [];
    document.addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective));

    const text = tex`$\pmb{x} \color{red}{y} \sideset{_a^b}{_c^d}\sum \cancel{z} \mathscr{L}' \boxed{w}$`;
    const container = page.appendChild(drawn(text));
    expect(getComputedStyle(container.querySelector('mi')!).fontWeight).to.equal('700');

    // Reports come in order, so this one shows that there was none before it.
    page.appendChild(new Image()).src = '/blocked.png';
    await new Promise((resolve) => document.addEventListener('securitypolicyviolation', resolve));
    expect(violations).to.deep.equal(['img-src']);
  });

  it('is ordinary Markdown when it is off', () => {
    expect(drawn(tex`$a$ \(b\) $$*c*$$`, { math: 'off' }).textContent).to.equal('$a$ (b) $$c$$');
  });
});

describe('maths, while streaming', () => {
  it('shows no half of an inline formula, but a price at once', () => {
    streamed(tex`Let \(x^* < 1\), $\alpha_i$, $n \in [0, 1)$ and $$y$$ hold`, 1, (container) => {
      const copy = container.cloneNode(true) as Element;
      for (const math of copy.querySelectorAll('math')) math.remove();
      expect(copy.textContent).not.to.match(/[$\\*_^[]/);
    });
    expect(soFar('It costs $5 now').textContent).to.equal('It costs $5 now');
  });

  it('keeps the nodes of a formula while its paragraph grows', () => {
    const { container, view } = createView();
    view.append('Let $x^2$ be');
    const math = container.querySelector('math');
    for (const character of ' **large**.\n\nThen') view.append(character);
    view.end();
    expect(container.querySelector('math')).to.equal(math).and.not.equal(null);
  });
});
