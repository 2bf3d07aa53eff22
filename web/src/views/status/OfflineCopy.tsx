export function OfflineCopy() {
  return null;
}
