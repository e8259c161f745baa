import { DataModel, getComponentReferences, type Catalog, type ComponentApi } from '@a2ui/web_core/v0_9';
import { isObject, type JsonObject } from '../../util/json.js';
import { asText } from '../text.js';
import type { SurfaceDefinition, SurfaceProblem } from './operations.js';

/** Components are counted as drawn: a template's once for each row, and a shared child once for each parent. */
const MAX_COMPONENTS = 5000;
const MAX_DEPTH = 64;

export interface ValidatedSurface {
  /** The components that can be drawn, by id. Each has `component` and its valid properties. */
  components: Map<string, JsonObject>;
  /** Why something was left out. */
  problems: SurfaceProblem[];
  /** One for each id that is used but not defined. These are normal while the surface streams. */
  missing: SurfaceProblem[];
  /** Where in the data the password fields write. */
  secretPaths: string[];
}

/** Sorts out what of a surface can be drawn. Throws if drawing it would never end, or would freeze the page. */
export function validateSurface(
  definition: SurfaceDefinition,
  data: unknown,
  catalog: Catalog<ComponentApi>,
): ValidatedSurface {
  const components = new Map<string, JsonObject>();
  const problems = [...definition.problems];
  for (const [index, [id, component]] of [...definition.components].entries()) {
    const { properties, problem } = validateComponent(component, catalog);
    if (problem) problems.push({ ...problem, path: `/components/${index}${problem.path}` });
    else components.set(id, { ...properties, component: component.component });
  }

  const { unknownIds, secretPaths } = walkTree(components, new DataModel(data as JsonObject), catalog);
  const missing = [...unknownIds]
    .filter((id) => !definition.components.has(id))
    .map((id) => ({ path: '/components', message: `The component “${id}” never came.` }));
  return { components, problems, missing, secretPaths };
}

/**
 * Models often add a property that the catalog lacks, or give an optional one a wrong value. Those are left out.
 * It is a problem only if the component cannot be drawn without them.
 */
function validateComponent(
  { id, component, ...properties }: JsonObject,
  catalog: Catalog<ComponentApi>,
): { properties?: JsonObject; problem?: SurfaceProblem } {
  const api = catalog.components.get(asText(component));
  if (!api)
    return { problem: { path: '/component', message: `There is no component “${asText(component)}”.` } };

  const findIssues = () => api.schema.safeParse(properties).error?.issues ?? [];
  const issues = findIssues();
  for (const issue of issues) {
    if (issue.code !== 'unrecognized_keys') delete properties[issue.path[0] ?? ''];
    else if (issue.path.length === 0) for (const key of issue.keys) delete properties[key];
  }

  const remaining = issues.length > 0 ? findIssues() : [];
  const fatal = remaining.find(({ code }) => code !== 'unrecognized_keys');
  if (fatal) {
    const [property] = fatal.path;
    const message = `The ${api.name} “${asText(id)}” has no valid “${property ?? 'properties'}”.`;
    return { problem: { path: property === undefined ? '' : `/${property}`, message } };
  }

  for (const [property, value] of Object.entries(properties)) {
    const unknown = calledFunctions(value).find((name) => !catalog.functions.has(name));
    if (unknown !== undefined) {
      return { problem: { path: `/${property}`, message: `There is no function “${unknown}”.` } };
    }
  }
  return { properties };
}

function calledFunctions(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  const nested = Object.values(value).flatMap(calledFunctions);
  const isCall = isObject(value) && typeof value.call === 'string' && isObject(value.args);
  return isCall ? [value.call as string, ...nested] : nested;
}

/** Visits the components as they would be drawn, with templates expanded. */
function walkTree(
  components: ReadonlyMap<string, JsonObject>,
  data: DataModel,
  catalog: Catalog<ComponentApi>,
): { unknownIds: Set<string>; secretPaths: string[] } {
  const unknownIds = new Set<string>();
  const secretPaths: string[] = [];
  const ancestors = new Set<string>();
  let count = 0;

  function visit(id: string, dataPath: string): void {
    count++;
    if (count > MAX_COMPONENTS) throw new Error(`It has more than ${MAX_COMPONENTS} components.`);
    const component = components.get(id);
    if (!component) {
      unknownIds.add(id);
      return;
    }
    // The key includes the data path, because a template may use itself for the rows of a row, as a tree view does.
    const key = JSON.stringify([id, dataPath]);
    if (ancestors.has(key)) throw new Error(`The component “${id}” contains itself.`);
    if (ancestors.size >= MAX_DEPTH) throw new Error(`It is nested more than ${MAX_DEPTH} levels deep.`);

    const { variant, value } = component;
    if (variant === 'obscured' && isObject(value) && typeof value.path === 'string') {
      secretPaths.push(DataModel.resolvePath(value.path, dataPath));
    }

    ancestors.add(key);
    for (const [childId, field] of getComponentReferences(component, catalog.componentRefMap)) {
      const isTemplate = field.endsWith('.componentId');
      const childPaths = isTemplate ? rowPaths(templateAt(component, field), dataPath) : [dataPath];
      for (const childPath of childPaths) visit(childId, childPath);
    }
    ancestors.delete(key);
  }

  function rowPaths(template: JsonObject, dataPath: string): string[] {
    const listPath = DataModel.resolvePath(asText(template.path), dataPath);
    const rows: unknown = data.get(listPath);
    return Array.isArray(rows) ? Array.from(rows.keys(), (row) => `${listPath}/${row}`) : [];
  }

  if (components.size > MAX_COMPONENTS) throw new Error(`It has more than ${MAX_COMPONENTS} components.`);
  visit('root', '/');
  return { unknownIds, secretPaths };
}

/** Returns the template that a field such as `tabs[0].children.componentId` belongs to. */
function templateAt(component: JsonObject, field: string): JsonObject {
  const steps = field.split(/[.[\]]+/).slice(0, -1);
  return steps.reduce((value, step) => value[step] as JsonObject, component);
}
