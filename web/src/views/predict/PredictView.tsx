export function PredictView() {
  return null;
}
