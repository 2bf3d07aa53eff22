// People count rows from 1 and write "4, 5, 8-13". The core counts from 0.

/** Undefined unless the text names some, but not all, of the table's rows. */
export function readRowList(text: string, nRows: number): number[] | undefined {
  const tidy = text.normalize("NFKC").replace(/\s*[-–—~]\s*/g, "-");
  const rows = new Set<number>();
  for (const part of tidy.split(/[\s,;、]+/).filter(Boolean)) {
    const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(part) ?? [];
    const [first, last] = [Number(from), Number(to)];
    if (!(first >= 1 && first <= last && last <= nRows)) return undefined;
    for (let row = first; row <= last; row++) rows.add(row - 1);
  }
  return rows.size > 0 && rows.size < nRows ? [...rows].sort((a, b) => a - b) : undefined;
}

export function writeRowList(rows: readonly number[]): string {
  const starts = rows.filter((row, index) => rows[index - 1] !== row - 1);
  const ends = rows.filter((row, index) => rows[index + 1] !== row + 1);
  return starts
    .map((start, index) => [...new Set([start + 1, (ends[index] ?? start) + 1])].join("-"))
    .join(", ");
}
