import { DataModel, getComponentReferences, type Catalog, type ComponentApi } from '@a2ui/web_core/v0_9';
import { isObject, type JsonObject } from '../../util/json.js';
import { asText } from '../text.js';

/** Counted as drawn: a template's component once for each row, and a shared child once for each parent. */
const MAX_NODES = 5000;
const MAX_DEPTH = 64;

/**
 * The properties that a component can be drawn with. Models often add one that the catalog lacks, or give an optional
 * one a wrong value: those are left out. Throws when the component cannot do without.
 */
export function acceptProperties(definition: JsonObject, catalog: Catalog<ComponentApi>): JsonObject {
  const { id, component, ...properties } = definition;
  const api = catalog.components.get(asText(component));
  if (!api) throw new Error(`There is no component “${asText(component)}”.`);

  for (const issue of api.schema.safeParse(properties).error?.issues ?? []) {
    const isExtra = issue.code === 'unrecognized_keys';
    if (isExtra && issue.path.length > 0) continue;
    for (const key of isExtra ? issue.keys : issue.path.slice(0, 1)) delete properties[key];
  }
  const fatal = api.schema
    .safeParse(properties)
    .error?.issues.find(({ code }) => code !== 'unrecognized_keys');
  if (fatal)
    throw new Error(`The ${api.name} “${asText(id)}” has no valid “${fatal.path[0] ?? 'properties'}”.`);

  JSON.stringify(properties, (_, value: unknown) => {
    if (
      isObject(value) &&
      typeof value.call === 'string' &&
      isObject(value.args) &&
      !catalog.functions.has(value.call)
    ) {
      throw new Error(`There is no function “${value.call}”.`);
    }
    return value;
  });
  return properties;
}

/**
 * Walks a surface as it would be drawn, and throws if that would never end or would freeze the page. Gives the ids
 * that are used but not defined.
 */
export function inspectTree(
  components: ReadonlyMap<string, JsonObject>,
  data: DataModel,
  catalog: Catalog<ComponentApi>,
): Set<string> {
  const missing = new Set<string>();
  const ancestors = new Set<string>();
  let nodes = 0;

  function visit(id: string, path: string): void {
    if (++nodes > MAX_NODES) throw new Error(`It has more than ${MAX_NODES} components.`);
    const component = components.get(id);
    if (!component) return void missing.add(id);
    // A template may use itself for the rows of a row, as a tree view does. That ends where the data does.
    const key = JSON.stringify([id, path]);
    if (ancestors.has(key)) throw new Error(`The component “${id}” contains itself.`);
    if (ancestors.size >= MAX_DEPTH) throw new Error(`It is nested more than ${MAX_DEPTH} levels deep.`);

    ancestors.add(key);
    for (const [child, field] of getComponentReferences(component, catalog.componentRefMap)) {
      if (!field.endsWith('.componentId')) {
        visit(child, path);
        continue;
      }
      const template = field
        .split(/[.[\]]+/)
        .slice(0, -1)
        .reduce((value, step) => value[step] as JsonObject, component);
      const list = DataModel.resolvePath(asText(template.path), path);
      const rows: unknown = data.get(list);
      if (Array.isArray(rows)) for (const row of rows.keys()) visit(child, `${list}/${row}`);
    }
    ancestors.delete(key);
  }

  if (components.size > MAX_NODES) throw new Error(`It has more than ${MAX_NODES} components.`);
  visit('root', '/');
  return missing;
}
