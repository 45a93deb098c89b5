/** A session's tables, one entry a version. A released entry is never edited: add another. */
const MIGRATIONS: readonly string[] = [
  `create table runs (
    number integer primary key,
    id text not null,
    tenant_id text not null,
    session_id text not null,
    cancelled integer not null default 0,
    fruitless_starts integer not null default 0,
    progress integer not null default 0,
    finished_at integer,
    summarized integer not null default 0,
    result text,
    spec text not null
  );
  create table journal (
    run integer not null,
    position integer not null,
    key text not null,
    hash text not null,
    record text not null,
    primary key (run, position)
  ) without rowid;
  create table events (
    run integer not null,
    id integer not null,
    type text not null,
    position integer not null,
    key text not null,
    hash text not null,
    record text not null,
    primary key (run, id)
  ) without rowid;`,
];

const VERSION_KEY = "schema_version";

/** False for a session that was never started or was erased. Reading one must not write it back into being. */
export function hasSchema(storage: DurableObjectStorage): boolean {
  return storage.kv.get(VERSION_KEY) !== undefined;
}

export function migrate(storage: DurableObjectStorage): void {
  const version = storage.kv.get<number>(VERSION_KEY) ?? 0;
  if (version >= MIGRATIONS.length) return;
  storage.transactionSync(() => {
    for (const migration of MIGRATIONS.slice(version)) storage.sql.exec(migration);
    storage.kv.put(VERSION_KEY, MIGRATIONS.length);
  });
}
