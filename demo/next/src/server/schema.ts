/** Runs as one transaction whenever the app starts. The lock makes instances that start together take turns. */
export const SCHEMA = `
  select pg_advisory_xact_lock(1);

  create table if not exists secrets (name text primary key, value text not null);

  -- The browser makes thread ids, so an id means nothing without its user.
  create table if not exists threads (
    user_id text,
    id text,
    revision integer not null,
    title text not null,
    updated_at timestamptz(3) not null default now(),
    primary key (user_id, id)
  );
  create index if not exists threads_newest_first on threads (user_id, updated_at desc, id desc);

  -- A message can hold U+0000 or half of a surrogate pair. The json type accepts both, and jsonb does not.
  create table if not exists records (
    user_id text,
    thread_id text,
    key text,
    value json not null,
    primary key (user_id, thread_id, key),
    foreign key (user_id, thread_id) references threads on delete cascade
  );

  create table if not exists replies (
    id uuid primary key default gen_random_uuid(),
    user_id text not null,
    thread_id text not null,
    started_at timestamptz not null default now(),
    finished boolean not null default false
  );
  create index if not exists replies_by_thread on replies (user_id, thread_id);

  create table if not exists reply_chunks (
    reply_id uuid references replies on delete cascade,
    position integer,
    data bytea not null,
    primary key (reply_id, position)
  );

  create table if not exists files (
    id uuid primary key default gen_random_uuid(),
    user_id text not null,
    media_type text not null,
    data bytea not null
  );

  create table if not exists alerts (
    user_id text,
    id text,
    rule jsonb not null,
    created_at timestamptz not null default now(),
    primary key (user_id, id)
  );

  -- Made-up sales for one year.
  create table if not exists sales as
  select make_date(2026, month, 1) as month, region, orders, orders * price as revenue,
         round(orders * (0.058 - month * 0.002 + 0.005 * cos(month + price))) as refunds
  from generate_series(1, 12) as month,
       (values ('North', 410, 84), ('South', 290, 71), ('East', 350, 66), ('West', 520, 92))
         as regions (region, base, price),
       lateral (select round(base * (1 + month * 0.06 + 0.11 * sin(month))) as orders) as volume;
`;
