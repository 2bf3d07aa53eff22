export function PruningLab() {
  return null;
}
