const RUNS = `create table runs (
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
  );`;

/** `event_id` is that of the row's last event, and `steps` counts the steps that it accepts. */
const JOURNAL = `create table journal (
    run integer not null,
    position integer not null,
    event_id integer,
    steps integer not null,
    entries text not null,
    primary key (run, position)
  ) without rowid;`;

/** Each takes a session from one version to the next, starting at version 1. A released one is never edited. */
const MIGRATIONS: readonly string[] = [
  `alter table journal rename to old_journal;
  ${JOURNAL}
  insert into journal (run, position, event_id, steps, entries)
    select run, position, id, type is 'step.accepted',
      '[{"key":' || json_quote(key) || ',"hash":' || json_quote(hash) || ',"record":' || record || '}]'
    from (
      select run, position, null as id, null as type, key, hash, record from old_journal
      union all select run, position, id, type, key, hash, record from events
    );
  drop table old_journal;
  drop table events;`,
];

const VERSION = MIGRATIONS.length + 1;
const VERSION_KEY = "schema_version";

/** A new session starts at the latest version. */
export function createSchema(storage: DurableObjectStorage): void {
  change(storage, [RUNS, JOURNAL]);
}

/** False for a session that was never started or was erased. Reading one must not write it back into being. */
export function openSchema(storage: DurableObjectStorage): boolean {
  const version = storage.kv.get<number>(VERSION_KEY);
  if (version !== undefined && version < VERSION) change(storage, MIGRATIONS.slice(version - 1));
  return version !== undefined;
}

function change(storage: DurableObjectStorage, statements: readonly string[]): void {
  storage.transactionSync(() => {
    for (const statement of statements) storage.sql.exec(statement);
    storage.kv.put(VERSION_KEY, VERSION);
  });
}
