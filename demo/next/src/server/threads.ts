import type { ThreadStore, ThreadSummary } from 'copilot-chat-element/core';
import { query } from './database';

const PAGE_SIZE = 30;

const LIST = `
  select id, title, (extract(epoch from updated_at) * 1000)::float8 as "updatedAt"
  from threads
  where user_id = $1
    and strpos(lower(title), lower($2)) > 0
    and ($3::timestamptz is null or (updated_at, id) < ($3, $4))
  order by updated_at desc, id desc
  limit ${PAGE_SIZE + 1}`;

// One statement reads the revision and the records, so that a save cannot come between them.
const LOAD = `
  select revision, key, value
  from threads left join records on (records.user_id, thread_id) = (threads.user_id, id)
  where threads.user_id = $1 and id = $2`;

// One statement is one transaction. `accepted` has a row only if the revision is the next one.
const SAVE = `
  with created as (
    insert into threads (user_id, id, revision, title)
    select $1::text, $2::text, 1, $4::text where $3::integer = 1
    on conflict do nothing
    returning id
  ), updated as (
    update threads set revision = $3, title = $4, updated_at = now()
    where user_id = $1 and id = $2 and revision = $3 - 1
    returning id
  ), accepted as (
    select id from created union all select id from updated
  ), changes as (
    select key, value from accepted, unnest($5::text[], $6::text[]) as change (key, value)
  ), removed as (
    delete from records
    where user_id = $1 and thread_id = $2 and key in (select key from changes where value = 'null')
  ), written as (
    insert into records select $1, $2, key, value::json from changes where value <> 'null'
    on conflict (user_id, thread_id, key) do update set value = excluded.value
  )
  select id from accepted`;

/** PostgreSQL's `text` cannot hold U+0000. */
const asText = (text: string) => text.replaceAll('\0', '');

/** The threads of one user. Every statement names that user, so no id reaches another's threads. */
export function threadsOf(userId: string): ThreadStore {
  return {
    async list({ query: search = '', cursor }) {
      const [time = null, id = null] = cursor ? cursor.split(' ') : [];
      const rows = await query<ThreadSummary>(LIST, userId, asText(search), time, id);
      if (rows.length <= PAGE_SIZE) return { threads: rows };
      const last = rows[PAGE_SIZE - 1];
      return {
        threads: rows.slice(0, PAGE_SIZE),
        cursor: `${new Date(last.updatedAt).toISOString()} ${last.id}`,
      };
    },

    async load(id) {
      const rows = await query<{ revision: number; key: string | null; value: unknown }>(LOAD, userId, id);
      if (rows.length === 0) return undefined;
      const entries = rows.flatMap(({ key, value }) => (key === null ? [] : [[JSON.parse(key), value]]));
      return { revision: rows[0].revision, records: Object.fromEntries(entries) };
    },

    async save(id, { revision, title, records }) {
      // A key can hold any character too, so it is also stored as JSON.
      const keys = Object.keys(records).map((key) => JSON.stringify(key));
      const values = Object.values(records).map((value) => JSON.stringify(value));
      const accepted = await query(SAVE, userId, id, revision, asText(title), keys, values);
      return accepted.length > 0;
    },

    async delete(id) {
      await query('delete from threads where user_id = $1 and id = $2', userId, id);
    },
  };
}
