/** The bundled text of worker.ts, filled in by web/tooling/bundle.mjs. */
declare const WORKER_SOURCE: string;

declare module "*.css";

declare module "*.py" {
  const source: string;
  export default source;
}
