export function RegionsView() {
  return null;
}
