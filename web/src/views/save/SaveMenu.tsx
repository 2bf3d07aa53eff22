export function SaveMenu() {
  return null;
}
