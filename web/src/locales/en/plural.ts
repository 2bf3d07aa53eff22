/** `count(1, "leaf", "leaves")` is "1 leaf"; `count(1200, "row")` is "1,200 rows". */
export const count = (n: number, one: string, many = `${one}s`) =>
  `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
