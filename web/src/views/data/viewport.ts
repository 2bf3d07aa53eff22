// Which rows and columns of a table of any size are in sight. Rows snap, as in a spreadsheet.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Browsers cap an element's height, so a longer table moves several rows for each pixel. */
const MOST_PIXELS = 8e6;
const COLUMN_STEP = 8;

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(value, high));

export function useViewport(nRows: number, nColumns: number) {
  const scroller = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0, head: 0, row: 28, column: 150 });
  const [scroll, setScroll] = useState({ firstRow: 0, left: 0 });

  const nShown = clamp(Math.floor((size.height - size.head) / size.row), 1, nRows);
  const nHidden = nRows - nShown;
  const travel = Math.min(nHidden * size.row, MOST_PIXELS);
  const topOf = (row: number) => (nHidden && row / nHidden) * travel;
  const firstRow = Math.min(scroll.firstRow, nHidden);
  const firstColumn = Math.floor(scroll.left / size.column / COLUMN_STEP) * COLUMN_STEP;
  const endColumn = firstColumn + COLUMN_STEP + Math.ceil(size.width / size.column) + 1;

  useLayoutEffect(() => {
    const element = scroller.current;
    const sizeOf = (selector: string) => element?.querySelector(selector)?.getBoundingClientRect();
    if (!element) return undefined;
    const measure = () =>
      setSize({
        width: element.clientWidth,
        height: element.clientHeight,
        head: sizeOf("thead")?.height ?? 0,
        row: sizeOf("tbody tr")?.height || 28,
        column: sizeOf("thead th[data-column]")?.width || 150,
      });
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    for (const part of [element, ...element.querySelectorAll("thead")]) observer.observe(part);
    measure();
    return () => observer.disconnect();
  }, []);

  function onScroll() {
    const { scrollTop = 0, scrollLeft: left = 0 } = scroller.current ?? {};
    // After `reveal` the position is nearly right, and the row that it chose is exactly so.
    const isSettled = Math.abs(scrollTop - topOf(firstRow)) < 1;
    const row = isSettled ? firstRow : Math.round((travel && scrollTop / travel) * nHidden);
    setScroll({ firstRow: clamp(row, 0, nHidden), left });
  }

  function reveal(row: number, column: number) {
    const element = scroller.current;
    if (!element || !size.height) return;
    const first = clamp(firstRow, row - nShown + 1, row);
    const margin = element.querySelector("thead th")?.getBoundingClientRect().width ?? 0;
    const start = column * size.column;
    const left = clamp(element.scrollLeft, start + size.column + margin - size.width, start);
    setScroll({ firstRow: first, left: Math.max(0, left) });
    element.scrollTo(left, topOf(first));
  }

  return {
    scroller,
    onScroll,
    reveal,
    height: travel ? `${size.height + travel}px` : "auto",
    rows: [firstRow, firstRow + nShown] as const,
    columns: [Math.min(firstColumn, nColumns - 1), Math.min(endColumn, nColumns)] as const,
  };
}
