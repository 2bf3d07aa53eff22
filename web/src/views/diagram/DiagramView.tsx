export function DiagramView() {
  return null;
}
