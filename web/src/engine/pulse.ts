// A browser does not tell a page that its worker has ended, and a worker inside one long NumPy
// call is just as silent. So the worker starts a tiny child, which is never busy and ends with it.

const ECHO = "onmessage = ({ ports: [port] }) => { port.onmessage = () => port.postMessage(0) }";
const INTERVAL_MS = 500;
const MOST_MISSED = 8;

export function workerFrom(source: string): Worker {
  return new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
}

/** Held, because a browser may collect a worker that nothing refers to. */
let child: Worker;

/** In the worker. */
export function startPulse(port: MessagePort): void {
  child = workerFrom(ECHO);
  child.postMessage(null, [port]);
}

/** In the page; returns a function that ends the watch. Counting beats, not time, survives sleep. */
export function watchPulse(port: MessagePort, onSilence: () => void): () => void {
  let missed = Number.NEGATIVE_INFINITY; // nothing is missed before the first beat
  port.onmessage = () => {
    missed = 0;
  };
  const timer = setInterval(() => {
    missed += 1;
    if (missed > MOST_MISSED) onSilence();
    else port.postMessage(0);
  }, INTERVAL_MS);
  port.postMessage(0);
  return () => {
    clearInterval(timer);
    port.close();
  };
}
