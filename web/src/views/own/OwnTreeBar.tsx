export function OwnTreeBar() {
  return null;
}
