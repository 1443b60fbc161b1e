import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import * as format from "../format";
import { go } from "../state/route";
import { Empty } from "./Answered";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  /** Makes the column sortable, from high to low, and sets it to the right. */
  amount?: (row: Row) => number | null;
  /** Takes the spare width. */
  wide?: boolean;
}

export interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  empty: string;
  /** How many rows show at first. */
  limit?: number;
  /** Where a click on the row leads. The first cell becomes a link to it. */
  href?: (row: Row) => string | undefined;
  isCurrent?: (row: Row) => boolean;
}

const MORE_ROWS = 200;

const cellClass = <Row,>({ amount, wide }: Column<Row>) =>
  amount ? "amount" : wide ? "wide" : undefined;

function TableRow<Row>({ row, columns, href, isCurrent }: TableProps<Row> & { row: Row }) {
  const target = href?.(row);
  function onClick(event: MouseEvent) {
    if (target && !(event.target as Element).closest("a, button")) go(target);
  }
  return (
    <tr class={target && "linked"} aria-current={isCurrent?.(row) || undefined} onClick={onClick}>
      {columns.map((column, i) => (
        <td class={cellClass(column)}>
          {i === 0 && target ? <a href={target}>{column.cell(row)}</a> : column.cell(row)}
        </td>
      ))}
    </tr>
  );
}

export function Table<Row>(props: TableProps<Row>) {
  const { columns, rows } = props;
  const [limit, setLimit] = useState(props.limit ?? MORE_ROWS);
  const [sortedBy, sortBy] = useState<string>();
  const sorted = useMemo(() => {
    const amount = columns.find((column) => column.title === sortedBy)?.amount;
    return amount ? rows.toSorted((a, b) => (amount(b) ?? -1) - (amount(a) ?? -1)) : rows;
  }, [rows, sortedBy]);
  if (!rows.length) return <Empty>{props.empty}</Empty>;
  return (
    <div class="table">
      <table aria-label={props.label}>
        <thead>
          <tr>
            {columns.map((column) => {
              const { title } = column;
              return (
                <th
                  class={cellClass(column)}
                  aria-sort={title === sortedBy ? "descending" : undefined}
                >
                  {column.amount ? <button onClick={() => sortBy(title)}>{title}</button> : title}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {sorted.slice(0, limit).map((row) => (
            <TableRow {...props} row={row} />
          ))}
        </tbody>
      </table>
      {rows.length > limit && (
        <button class="more" onClick={() => setLimit(limit + MORE_ROWS)}>
          Show more of {format.number(rows.length)}
        </button>
      )}
    </div>
  );
}
