export function TypeTableButton() {
  return null;
}
