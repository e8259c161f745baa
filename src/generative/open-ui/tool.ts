/** What the model sends. While it streams, any part may be missing or cut short. */
export interface Generation {
  initialHeight?: number;
  placeholderMessages?: string[];
  css?: string;
  html?: string;
  jsFunctions?: string;
  jsExpressions?: string[];
}

const text = (description: string): object => ({ type: 'string', description });
const texts = (description: string): object => ({ type: 'array', items: { type: 'string' }, description });

/** The name and the fields are those that the CopilotKit runtime's middleware looks for. */
export const tool = {
  name: 'generateSandboxedUi',
  description: [
    'Shows the user a small web page, written by you, inside the chat: a chart, a diagram, a calculator, a game.',
    'Use it when seeing or trying something serves better than text, and do not repeat its content afterwards.',
    'The user watches it take shape, so write the fields in the order they are listed.',
    'The page is isolated. It has no storage, cookies, dialogs, pop-ups or working links,',
    'and no network beyond what the context lists. Draw with HTML, CSS, inline SVG or canvas.',
    'It may be as narrow as 300px. Its height follows its content, so never size things in vh.',
    'The chat may be light or dark: leave the body transparent and take colours from the CSS variables',
    '--chat-text, --chat-muted, --chat-background, --chat-surface, --chat-border, --chat-accent,',
    '--chat-on-accent and --chat-danger. Label every control.',
  ].join(' '),
  parameters: {
    type: 'object',
    properties: {
      initialHeight: { type: 'number', description: 'The height that you expect, in pixels.' },
      placeholderMessages: texts('One to three short lines for the user to read while waiting.'),
      css: text('All the styles, without a <style> tag.'),
      html: text('The markup of the body.'),
      jsFunctions: text('A classic script of declarations. It runs once the markup is in place.'),
      jsExpressions: texts(
        'Statements that then start the page, in order. They share globals. No top-level await.',
      ),
    },
  },
};
