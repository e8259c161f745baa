// custom-elements.json, from the comments in the source.
import { readFileSync } from 'node:fs';
import { create, ts } from '@custom-elements-manifest/analyzer';
import { litPlugin } from '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js';

const ELEMENTS = ['chat/chat', 'provider', 'tool-renderer'];
/** The analyzer gives the types as the source spells them. These are spelled through types that users do not see. */
const SPELLED_OUT = {
  agent: 'Agent',
  headers: 'HeadersInit | (() => HeadersInit | Promise<HeadersInit>)',
  fetch: '(url: string, init: RequestInit) => Promise<Response>',
  a2ui: 'boolean | A2UIOptions',
  openGenerativeUI: 'boolean | OpenGenerativeUIOptions',
  mcpApps: 'boolean',
  state: 'Record<string, any>',
};

const isPublic = ({ name, description, privacy, static: isStatic }) =>
  description && !isStatic && !name.startsWith('#') && (privacy ?? 'public') === 'public';

function tidy({ inheritedFrom: _, ...item }) {
  const text = SPELLED_OUT[item.fieldName ?? item.name];
  return text ? { ...item, type: { text } } : item;
}

export function manifest() {
  const modules = ['agent-element', ...ELEMENTS].map((name) => {
    const path = `src/elements/${name}.ts`;
    return ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.ES2022, true);
  });
  const declarations = create({ modules, plugins: litPlugin() })
    .modules.flatMap((module) => module.declarations)
    .filter(({ tagName }) => tagName)
    .map((element) => ({
      ...element,
      superclass: { name: 'LitElement', package: 'lit' },
      members: element.members.filter(isPublic).map(tidy),
      attributes: element.attributes.filter(isPublic).map(tidy),
    }));

  const path = 'dist/index.js';
  const exports = declarations.flatMap(({ name, tagName }) => [
    { kind: 'js', name, declaration: { name, module: path } },
    { kind: 'custom-element-definition', name: tagName, declaration: { name, module: path } },
  ]);
  return { schemaVersion: '1.0.0', modules: [{ kind: 'javascript-module', path, declarations, exports }] };
}
