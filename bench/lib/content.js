// Seeded content. Every answer ends in a sentinel that the probe looks for in the DOM.
export const END = 'ENDOFANSWER';
export const FIRST = 'STARTOFTHREAD';
export const LOADED = 'ENDOFTHREAD';

const WORDS = `agent stream event message render state tool result value thread frame layout
  parser buffer token window element shadow update request the a of and to in with for is that`.split(/\s+/);

const TABLE_HEAD = '| id | name | note |\n| --- | --- | --- |\n';

function writer(seed) {
  const int = (n) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return (seed >>> 8) % n;
  };
  const words = (n) => Array.from({ length: n }, () => WORDS[int(WORDS.length)]).join(' ');
  const lines = (n, line) => Array.from({ length: n }, (_, i) => line(i)).join('\n');
  const paragraph = () => `${words(20)} **${words(2)}** ${words(15)} \`${words(1)}\` ${words(15)}.`;
  const item = () => `- ${words(8)}`;
  const tableRow = (i) => `| ${i} | ${words(2)} | ${words(5)} |`;
  const codeLine = (i) => `const v${i} = call("${words(3)}", ${int(999)});`;
  const list = () => lines(4, item);
  const table = () => `${TABLE_HEAD}${lines(5, tableRow)}`;
  const code = () => `\`\`\`ts\n${lines(8, codeLine)}\n\`\`\``;
  return { words, paragraph, item, tableRow, codeLine, list, table, code };
}

/** About `size` characters: headings, paragraphs, lists, and a table and a code fence every 2 KB. */
export function markdown(size) {
  const w = writer(size);
  const blocks = [() => `## ${w.words(4)}`, w.paragraph, w.list, w.code, w.paragraph, w.table, w.paragraph];
  let text = '';
  for (let i = 0; text.length < size; i++) text += `${blocks[i % blocks.length]()}\n\n`;
  return text + END;
}

/** A single block of about `size` characters. */
export function oneBlock(kind, size) {
  const w = writer(size);
  const [opening, part, separator, closing = ''] = {
    fence: ['```ts\n', w.codeLine, '\n', '```'],
    table: [TABLE_HEAD, w.tableRow, '\n'],
    list: ['', w.item, '\n'],
    paragraph: ['', w.paragraph, ' '],
  }[kind];
  let text = opening;
  for (let i = 0; text.length < size; i++) text += part(i) + separator;
  return `${text}${closing}\n\n${END}`;
}

export function rowsArgs(size) {
  const w = writer(size),
    rows = [];
  for (let length = 0; length < size; length += JSON.stringify(rows.at(-1)).length + 1)
    rows.push({ id: rows.length, name: `${w.words(2)} ${rows.length}`, note: w.words(10) });
  return { rows };
}

/** `count` user and assistant messages. Every 4th has a tool call, so count/4 tool results come on top. */
export function thread(count) {
  const w = writer(count),
    messages = [];
  for (let i = 0; i < count; i++) {
    const id = `m${i}`;
    if (i % 2 === 0) {
      messages.push({ id, role: 'user', content: i ? w.words(12) : FIRST });
      continue;
    }
    const content = `${w.paragraph()}\n\n${w.list()}${i === count - 1 ? `\n\n${LOADED}` : ''}`;
    if (i % 4 === 1) {
      messages.push({ id, role: 'assistant', content });
      continue;
    }
    const call = {
      id: `c${i}`,
      type: 'function',
      function: { name: 'show_rows', arguments: JSON.stringify(rowsArgs(250)) },
    };
    messages.push(
      { id, role: 'assistant', content, toolCalls: [call] },
      { id: `r${i}`, role: 'tool', toolCallId: call.id, content: '{"ok":true}' },
    );
  }
  return messages;
}
