import { deepEqual, isObject, type JsonObject } from '../../util/json.js';

const ID_FIELD = /^(id|key|sku)$|(Id|_id)$/;
const NAME_FIELD = /^(name|title|label)$|(Name|_name)$/;

/** Reduces a row to a text. Rows with the same text may be the same item. `undefined` means that it cannot tell. */
type Describe = (row: JsonObject) => string | undefined;

const asRow = (row: unknown): JsonObject => (isObject(row) ? row : { value: row });

/**
 * Works out which row of the agent's old list each row of its new list continues. A2UI gives rows no keys, so they
 * are recognized by their content. A row that cannot be recognized counts as new, so that a typed value may be
 * dropped but never moves to another item.
 *
 * `shown` is the old list with the person's edits. Returns the old index of each new row that has one.
 */
export function matchRows(before: unknown[], after: unknown[], shown: unknown[]): Map<number, number> {
  const oldRows = before.map(asRow);
  const newRows = after.map(asRow);
  const edited = editedFields(oldRows, shown.map(asRow));
  const uneditedOf = (row: JsonObject) => Object.keys(row).filter((field) => !edited.has(field));

  const matcher = new RowMatcher(oldRows, newRows);
  matcher.pairEqual((row) => describeFields(row, Object.keys(row)));
  matcher.pairEqual((row) => describeFields(row, uneditedOf(row)));
  matcher.pairUnique((row) => describeFields(row, namingFields(row, uneditedOf(row))));
  // Rows that hold nothing but inputs, such as a list of guests' names, are known only by their place.
  if (before.length === after.length) {
    matcher.pairInPlace((row) => (uneditedOf(row).length === 0 ? 'inputs only' : undefined));
  }
  return matcher.oldIndexes;
}

function editedFields(before: JsonObject[], shown: JsonObject[]): Set<string> {
  const edited = new Set<string>();
  for (const [index, row] of shown.entries()) {
    const original = before[index] ?? row;
    for (const field of Object.keys({ ...original, ...row })) {
      if (!deepEqual(original[field], row[field])) edited.add(field);
    }
  }
  return edited;
}

/** An id alone is not enough, because models renumber rows. Without a name, the first text, such as `product`, is one. */
function namingFields(row: JsonObject, fields: string[]): string[] {
  const ids = fields.filter((field) => ID_FIELD.test(field));
  const names = fields.filter((field) => NAME_FIELD.test(field));
  const texts = fields.filter((field) => !ID_FIELD.test(field) && typeof row[field] === 'string');
  return [...ids, ...(names.length > 0 ? names : texts.slice(0, 1))];
}

function describeFields(row: JsonObject, fields: string[]): string | undefined {
  if (fields.length === 0) return undefined;
  return JSON.stringify(fields.toSorted().map((field) => [field, row[field]]));
}

function indexesByDescription(rows: JsonObject[], describe: Describe): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const [index, row] of rows.entries()) {
    const description = describe(row);
    if (description === undefined) continue;
    const group = groups.get(description) ?? [];
    group.push(index);
    groups.set(description, group);
  }
  return groups;
}

/** Pairs old rows with new ones. Each method looks only at rows that have no partner yet. */
class RowMatcher {
  /** For each new row that has a partner, the partner's index. */
  readonly oldIndexes = new Map<number, number>();
  readonly #pairedOld = new Set<number>();
  readonly #oldRows: JsonObject[];
  readonly #newRows: JsonObject[];

  constructor(oldRows: JsonObject[], newRows: JsonObject[]) {
    this.#oldRows = oldRows;
    this.#newRows = newRows;
  }

  pairInPlace(describe: Describe): void {
    for (const [index, row] of this.#newRows.entries()) {
      const oldRow = this.#oldRows[index];
      const description = describe(row);
      if (oldRow && description !== undefined && description === describe(oldRow)) this.#pair(index, index);
    }
  }

  /** Rows that look the same keep their place if they can, and otherwise their order. */
  pairEqual(describe: Describe): void {
    this.pairInPlace(describe);
    const oldGroups = indexesByDescription(this.#oldRows, describe);
    for (const [description, newGroup] of indexesByDescription(this.#newRows, describe)) {
      const freeOld = (oldGroups.get(description) ?? []).filter((index) => !this.#pairedOld.has(index));
      const freeNew = newGroup.filter((index) => !this.oldIndexes.has(index));
      for (const [rank, newIndex] of freeNew.entries()) this.#pair(freeOld[rank], newIndex);
    }
  }

  /** Pairs rows whose description occurs exactly once in each list. */
  pairUnique(describe: Describe): void {
    const oldGroups = indexesByDescription(this.#oldRows, describe);
    for (const [description, newGroup] of indexesByDescription(this.#newRows, describe)) {
      const oldGroup = oldGroups.get(description);
      if (oldGroup?.length === 1 && newGroup.length === 1) this.#pair(oldGroup[0], newGroup[0]!);
    }
  }

  #pair(oldIndex: number | undefined, newIndex: number): void {
    if (oldIndex === undefined || this.#pairedOld.has(oldIndex) || this.oldIndexes.has(newIndex)) return;
    this.#pairedOld.add(oldIndex);
    this.oldIndexes.set(newIndex, oldIndex);
  }
}
