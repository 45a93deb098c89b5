import "./table.css";
import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import type { Page } from "../../client/index.ts";
import { useLoad } from "../lib/use-load.ts";
import { useKeptState } from "../lib/visits.ts";
import { Button } from "./button.tsx";
import { Loaded } from "./states.tsx";

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ComponentChildren;
  numeric?: boolean;
  /** Takes the spare width, and is cut at two lines. */
  wide?: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  /** Makes each row a link, named by its first cell. */
  rowHref?: (row: Row) => string;
  /** Shown in place of a table with no rows. */
  empty?: ComponentChildren;
}

const PAGE_SIZE = 25;

function classOf({ numeric, wide }: { numeric?: boolean; wide?: boolean }): string | undefined {
  return numeric ? "numeric" : wide ? "wide" : undefined;
}

function Grid<Row>({ label, columns, rowHref, rows, empty }: TableProps<Row> & { rows: Row[] }): VNode {
  if (rows.length === 0) return <>{empty}</>;
  return (
    <div class="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column.header} scope="col" class={classOf(column)}>
                {column.header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map((column, place) => (
                <td key={column.header} class={classOf(column)} data-label={column.header}>
                  <div>
                    {rowHref && place === 0 ? (
                      <a class="row-link" href={rowHref(row)}>
                        {column.cell(row)}
                      </a>
                    ) : (
                      column.cell(row)
                    )}
                  </div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Pager({
  page,
  hasNext,
  turn,
}: {
  page: number;
  hasNext: boolean;
  turn: (page: number) => void;
}): VNode | null {
  if (page === 0 && !hasNext) return null;
  return (
    <nav class="pager" aria-label="Pages">
      <span class="muted small">Page {page + 1}</span>
      <Button icon={ChevronLeft} label="Previous page" disabled={page === 0} onClick={() => turn(page - 1)} />
      <Button icon={ChevronRight} label="Next page" disabled={!hasNext} onClick={() => turn(page + 1)} />
    </nav>
  );
}

/** Rows that are all at hand, a page at a time. On a phone each row becomes a card. */
export function Table<Row>({ rows, ...table }: TableProps<Row> & { rows: Row[] }): VNode {
  const [wanted, turn] = useKeptState(`page of ${table.label}`, 0);
  const last = Math.max(0, Math.ceil(rows.length / PAGE_SIZE) - 1);
  const page = Math.min(wanted, last);
  return (
    <div>
      <Grid {...table} rows={rows.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)} />
      <Pager page={page} hasNext={page < last} turn={turn} />
    </div>
  );
}

interface PagedTableProps<Row> extends TableProps<Row> {
  load: (page: { cursor?: string; limit: number }) => Promise<Page<Row>>;
  /** Loads the page again every second while this holds for one of its rows. */
  pollWhile?: (row: Row) => boolean;
  /** Loads the page again whenever one of these changes. */
  reloadOn?: unknown[];
}

/** A listing of the API, a page at a time. Give it a new `key` when its filters change. */
export function PagedTable<Row>({ load, pollWhile, reloadOn = [], ...table }: PagedTableProps<Row>): VNode {
  const [cursors, setCursors] = useKeptState<string[]>(`cursors of ${table.label}`, []);
  const cursor = cursors.at(-1);
  const listing = useLoad(() => load({ cursor, limit: PAGE_SIZE }), [cursor, ...reloadOn], {
    pollWhile: ({ data }) => pollWhile !== undefined && data.some(pollWhile),
  });
  const next = listing.data?.next_cursor;
  const turn = (page: number): void => setCursors([...cursors, ...(next ? [next] : [])].slice(0, page));
  return (
    <div>
      <Loaded load={listing}>{({ data }) => <Grid {...table} rows={data} />}</Loaded>
      <Pager page={cursors.length} hasNext={Boolean(next)} turn={turn} />
    </div>
  );
}
