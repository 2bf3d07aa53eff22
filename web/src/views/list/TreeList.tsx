export function TreeList() {
  return null;
}
