import {
  BASIC_COMPONENTS,
  BASIC_FUNCTIONS,
  Catalog,
  createFunctionImplementation,
  DynamicStringSchema,
  FormatDateApi,
  FormatDateImplementation,
  IconApi,
  OpenUrlApi,
  V09_SPEC_FUNCTIONS,
  type FunctionImplementation,
} from '@a2ui/web_core/v0_9';
import type { WebComponentImplementation } from '@a2ui/web_core/v0_9/universal';
import { openLink } from '../links.js';
import type { A2UICatalog } from '../options.js';
import { asText } from '../text.js';
import { BasicNode } from './node.js';

const BASIC_ID = 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json';

export interface Catalogs {
  /** What surfaces are drawn with, whichever catalog id they name: the basic one goes by two. */
  drawn: Catalog<WebComponentImplementation>;
  /** What the agent is told, as JSON. */
  told: string;
}

// The official function also opens its URL when it is merely bound to a property.
const openUrl = createFunctionImplementation(OpenUrlApi, ({ url }, context) => {
  if (context.isUserActivated) openLink(url);
});

// The official function reads the quoted words of a pattern such as "MMM d 'at' h:mm" as fields too.
const formatDate = createFunctionImplementation(FormatDateApi, ({ value, format }, context) => {
  const field = (pattern: string): unknown =>
    FormatDateImplementation.execute({ value, format: pattern }, context);
  return value
    ? asText(format)
        .split("'")
        .map((part, index) => (index % 2 || !part ? part : field(part)))
        .join('')
    : '';
});

// An icon that the catalog lacks should not cost a component. The agent is still told the true list.
const anyIcon = IconApi.schema.extend({ name: IconApi.schema.shape.name.or(DynamicStringSchema) });

const basicComponents = BASIC_COMPONENTS.map(({ name, schema }) => ({
  name,
  schema: name === 'Icon' ? anyIcon : schema,
  tagName: 'copilot-a2ui-node',
  element: BasicNode,
}));

/** A catalog made from the official basic one brings that one's elements, which would get around `media-origins`. */
function isOfficial({ name, tagName }: Partial<WebComponentImplementation>): boolean {
  return basicComponents.some((basic) => basic.name === name) && (tagName ?? 'a2ui-').startsWith('a2ui-');
}

const cache = new WeakMap<object, Catalogs>();

/** The basic catalog, with the host's entries over it. */
export function catalogsFor(own: A2UICatalog | undefined): Catalogs {
  let catalogs = cache.get(own ?? cache);
  if (catalogs) return catalogs;
  if (own && !(own.components instanceof Map && own.functions instanceof Map)) {
    throw new TypeError('The a2ui option “catalog” must be a Catalog of @a2ui/web_core.');
  }

  const id = own?.id ?? BASIC_ID;
  const components = ([...(own?.components.values() ?? [])] as WebComponentImplementation[]).filter(
    (api) => !isOfficial(api),
  );
  const functions = [...(own?.functions.values() ?? [])] as FunctionImplementation[];
  const told = new Catalog(
    id,
    '0.9',
    [...BASIC_COMPONENTS, ...components],
    [...V09_SPEC_FUNCTIONS, ...functions],
  );
  catalogs = {
    drawn: new Catalog(
      id,
      '0.9',
      [...basicComponents, ...components],
      [...BASIC_FUNCTIONS, formatDate, ...functions, openUrl],
    ),
    told: JSON.stringify({ ...told.toJson(), catalogId: id }),
  };
  cache.set(own ?? cache, catalogs);
  return catalogs;
}
