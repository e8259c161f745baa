// Undoes the indirections that zod and Pydantic write: references, `allOf`, and unions with null.
import { readObject } from '../../protocol/read-fields.js';
import { isObject, type JsonObject } from '../../util/json.js';

export interface ResolvedSchema {
  schema: JsonObject;
  nullable: boolean;
  /** The references that were followed on the way here. One that comes again is a recursion. */
  references: readonly string[];
}

/** The schemas that a union offers, or none if the schema is no union. */
export function branchesOf({ oneOf, anyOf }: JsonObject): JsonObject[] {
  const branches = oneOf ?? anyOf;
  return Array.isArray(branches) ? branches.filter(isObject) : [];
}

/** Follows a JSON Pointer within the schema. Nothing is ever fetched. */
function lookUp(root: JsonObject, reference: string): JsonObject {
  if (!reference.startsWith('#')) return {};
  let target: unknown = root;
  for (const step of reference.split('/').slice(1)) {
    target = Object(target)[step.replaceAll('~1', '/').replaceAll('~0', '~')];
  }
  return readObject(target) ?? {};
}

/** What is written beside a reference or a union wins over what that leads to. */
export function resolveSchema(
  given: unknown,
  root: JsonObject,
  references: readonly string[],
): ResolvedSchema {
  const schema = readObject(given) ?? {};
  const { $ref, allOf, anyOf: _, oneOf: __, ...own } = schema;
  const withOwnKeywords = (inner: ResolvedSchema): ResolvedSchema => ({
    ...inner,
    schema: { ...inner.schema, ...own },
  });

  if (typeof $ref === 'string') {
    if (references.includes($ref)) return { schema: own, nullable: false, references };
    return withOwnKeywords(resolveSchema(lookUp(root, $ref), root, [...references, $ref]));
  }
  if (Array.isArray(allOf) && allOf.length === 1)
    return withOwnKeywords(resolveSchema(allOf[0], root, references));

  const branches = branchesOf(schema);
  const others = branches.filter(({ type }) => type !== 'null');
  const types = [schema.type].flat();
  const nullable = others.length < branches.length || types.includes('null') || schema.nullable === true;
  if (others.length === 1)
    return { ...withOwnKeywords(resolveSchema(others[0], root, references)), nullable };
  const realTypes = types.filter((each) => each !== 'null');
  // zod writes a union of plain types as a list of them.
  if (realTypes.length > 1 && !others.length) {
    const anyOf = realTypes.map((type) => ({ ...own, type }));
    return { schema: { ...own, type: undefined, anyOf }, nullable, references };
  }
  return { schema: { ...own, type: realTypes[0], anyOf: others }, nullable, references };
}
