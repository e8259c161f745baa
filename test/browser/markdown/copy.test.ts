import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { createView, drawn, eventually, lines, styledPage, texts } from '../../support/markdown.js';

const page = styledPage();

describe('the copy button', () => {
  const clipboard = (writeText: Clipboard['writeText']) => (navigator.clipboard.writeText = writeText);
  afterEach(() => {
    Reflect.deleteProperty(navigator, 'clipboard');
    Reflect.deleteProperty(navigator.clipboard, 'writeText');
    Reflect.deleteProperty(document, 'execCommand');
  });

  it('copies all the code and says so, while more streams in', async () => {
    const code = lines(900, (i) => (i % 3 === 1 ? '' : `\tline ${i}`));
    let copied;
    clipboard(async (text) => void (copied = text));
    const { container, view } = createView();
    view.append(`\`\`\`js title\n${code}`);
    const button = container.querySelector('button')!;
    button.click();
    await eventually(() => button.textContent === 'Copied');
    view.append(';');
    expect(copied).to.equal(code);
    expect(texts(container, '.code-bar > *')).to.deep.equal(['js', 'Copied']);
  });

  it('copies where there is no Clipboard API, as on a page served over plain http', async () => {
    Object.defineProperty(navigator, 'clipboard', { value: undefined, configurable: true });
    const button = page.appendChild(drawn('```\nsome\n  code\n```')).querySelector('button')!;
    button.focus();
    await sendKeys({ press: 'Enter' });
    await eventually(() => button.textContent === 'Copied');

    const field = page.appendChild(document.createElement('textarea'));
    field.focus();
    await sendKeys({ down: 'Control' });
    await sendKeys({ press: 'v' });
    await sendKeys({ up: 'Control' });
    expect(field.value).to.equal('some\n  code');
  });

  it('selects the code when the clipboard is refused', async () => {
    document.execCommand = () => false;
    clipboard(() => Promise.reject(new DOMException('Denied', 'NotAllowedError')));
    const button = page.appendChild(drawn('```\nsome code\n```')).querySelector('button')!;
    button.click();
    await eventually(() => `${getSelection()}`.trim() === 'some code');
    expect(button.textContent).to.equal('Copy');
  });
});
