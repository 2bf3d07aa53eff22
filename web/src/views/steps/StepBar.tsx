export function StepBar() {
  return null;
}
