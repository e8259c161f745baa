// docs/reference.md, from the manifest.

const cell = (text = '') => text.replace(/\s+/g, ' ').replaceAll('|', '\\|');
const code = (text) => (text ? `\`${text}\`` : '');
const typeOf = ({ type }) => code(type?.text.replace(' | undefined', ''));

function table(title, heads, rows) {
  if (!rows?.length) return [];
  const lines = [heads, heads.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`);
  return [`### ${title}`, lines.join('\n')];
}

const named = (title, head, items) =>
  table(
    title,
    [head, 'Meaning'],
    items?.map(({ name, description, default: value }) => [
      code(name) || '(default)',
      value ? `${description} Default: ${code(value)}.` : description,
    ]),
  );

function section({ tagName, description, members, events, slots, cssParts, cssProperties, cssStates }) {
  const fields = members.filter(({ kind }) => kind === 'field');
  const methods = members.filter(({ kind }) => kind === 'method');
  const signature = ({ name, parameters = [] }) =>
    `${name}(${parameters.map((each) => each.name + (each.optional ? '?' : '')).join(', ')})`;
  return [
    `## \`<${tagName}>\``,
    description,
    ...table(
      'Properties',
      ['Property', 'Attribute', 'Type', 'Meaning'],
      fields.map((field) => [
        code(field.name) + (field.readonly ? ' (read only)' : ''),
        code(field.attribute),
        typeOf(field),
        field.description,
      ]),
    ),
    ...table(
      'Methods',
      ['Method', 'Meaning'],
      methods.map((method) => [code(signature(method)), method.description]),
    ),
    ...table(
      'Events',
      ['Event', '`detail`', 'Meaning'],
      events?.map(({ name, type, description }) => [
        code(name),
        code(type.text.replace(/^CustomEvent<(.*)>$/s, '$1')),
        description,
      ]),
    ),
    ...named('Slots', 'Slot', slots),
    ...named('Parts', 'Part', cssParts),
    ...named('Tokens', 'Custom property', cssProperties),
    ...named('States', '`:state()`', cssStates),
  ];
}

export const reference = (manifest) =>
  [
    '<!-- Generated from the comments in src/elements by `npm run generate`. -->',
    '# Reference',
    'Events bubble and are composed. A switch that also takes a value is on for `true` and `""`, off for `false`,\n' +
      'and back at its default for `null` or `undefined`. The `register…` methods are described in [tools](tools.md).',
    ...manifest.modules[0].declarations.flatMap(section),
  ].join('\n\n') + '\n';
