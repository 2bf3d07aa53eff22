export function WorksheetButton() {
  return null;
}
