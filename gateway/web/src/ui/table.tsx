import type { ComponentChildren } from "preact";

interface Column<Row> {
  label: string;
  cell: (row: Row) => ComponentChildren;
  isFigure?: boolean;
}

interface TableProps<Row> {
  rows: readonly Row[];
  columns: Column<Row>[];
  /** Needed where a row holds a control, so that its state does not pass to the next row when it goes. */
  keyOf?: (row: Row) => string | number;
  /** Said in place of a table with no rows. */
  empty?: string;
}

/** In a narrow card, the style sheet turns each row into a block of labelled values. */
export function Table<Row>({ rows, columns, keyOf, empty }: TableProps<Row>) {
  if (rows.length === 0) return empty ? <p class="hint">{empty}</p> : null;
  return (
    <table>
      <thead>
        <tr>
          {columns.map(({ label, isFigure }) => (
            <th key={label} scope="col" class={isFigure ? "figure" : undefined}>
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={keyOf?.(row) ?? index}>
            {columns.map(({ label, cell, isFigure }) => (
              <td key={label} data-label={label} class={isFigure ? "figure" : undefined}>
                {cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
