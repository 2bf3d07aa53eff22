export function WorkingPanel() {
  return null;
}
