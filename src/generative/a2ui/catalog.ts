import {
  BASIC_COMPONENTS,
  BASIC_FUNCTIONS,
  Catalog,
  DynamicStringSchema,
  IconApi,
  V09_SPEC_FUNCTIONS,
  type FunctionImplementation,
} from '@a2ui/web_core/v0_9';
import type { WebComponentImplementation } from '@a2ui/web_core/v0_9/universal';
import type { A2UICatalog } from '../options.js';
import { ComponentElement } from './component-element.js';
import { correctedFunctions, openUrl } from './functions.js';
import { COMPONENT_TAG } from './views/types.js';

const BASIC_ID = 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json';

export interface Catalogs {
  /** Every surface is drawn with this, whichever catalog id it names, since the basic catalog has two ids. */
  renderer: Catalog<WebComponentImplementation>;
  /** The catalog as the agent is told it. */
  agentJson: string;
}

/** An icon name that the catalog lacks is accepted and drawn as a dot. The agent is still told the real list. */
const lenientIconSchema = IconApi.schema.extend({ name: IconApi.schema.shape.name.or(DynamicStringSchema) });

const basicComponents = BASIC_COMPONENTS.map(({ name, schema }) => ({
  name,
  schema: name === 'Icon' ? lenientIconSchema : schema,
  tagName: COMPONENT_TAG,
  element: ComponentElement,
}));

/** A catalog that extends the official basic one includes its elements, which would get around `media-origins`. */
function isOfficialElement({ name, tagName }: Partial<WebComponentImplementation>): boolean {
  return basicComponents.some((basic) => basic.name === name) && (tagName ?? 'a2ui-').startsWith('a2ui-');
}

const NO_ADDITIONS: A2UICatalog = { id: BASIC_ID, components: new Map(), functions: new Map() };
const cache = new WeakMap<A2UICatalog, Catalogs>();

/** Returns the basic catalog with the host's entries over it. The same argument gives the same objects. */
export function catalogsFor(hostCatalog: A2UICatalog | undefined): Catalogs {
  const additions = hostCatalog ?? NO_ADDITIONS;
  const catalogs = cache.get(additions) ?? buildCatalogs(additions);
  cache.set(additions, catalogs);
  return catalogs;
}

function buildCatalogs(additions: A2UICatalog): Catalogs {
  if (!(additions.components instanceof Map && additions.functions instanceof Map)) {
    throw new TypeError('The a2ui option “catalog” must be a Catalog of @a2ui/web_core.');
  }
  const { id } = additions;
  const givenComponents = [...additions.components.values()] as WebComponentImplementation[];
  const components = givenComponents.filter((component) => !isOfficialElement(component));
  const functions = [...additions.functions.values()] as FunctionImplementation[];
  // The official functions that such a catalog includes must not undo the corrections.
  const ownFunctions = functions.filter((each) => !BASIC_FUNCTIONS.includes(each));

  const forAgent = new Catalog(
    id,
    '0.9',
    [...BASIC_COMPONENTS, ...components],
    [...V09_SPEC_FUNCTIONS, ...functions],
  );
  const renderer = new Catalog(
    id,
    '0.9',
    [...basicComponents, ...components],
    [...BASIC_FUNCTIONS, ...correctedFunctions, ...ownFunctions, openUrl],
  );
  return { renderer, agentJson: JSON.stringify({ ...forAgent.toJson(), catalogId: id }) };
}
