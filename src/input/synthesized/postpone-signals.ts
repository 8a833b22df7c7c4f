import { setImmediate } from 'node:timers';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

let isPostponing = false;

/**
 * Keeps the signals that ask a process to end from interrupting the code that is running now. One that arrives meanwhile
 * takes effect as soon as the program next returns to Node's event loop.
 */
export function postponeSignals(): void {
  if (isPostponing) {
    return;
  }
  isPostponing = true;
  SIGNALS.forEach((signal) => process.prependListener(signal, passOn));
  // Node reads pending signals once in each turn of its loop, and forgets those that have no listener by then.
  setImmediate(() => setImmediate(stopPostponing));
}

function stopPostponing(): void {
  isPostponing = false;
  SIGNALS.forEach((signal) => process.off(signal, passOn));
}

/** If the program has listeners of its own, they are called next, and they decide what happens. */
function passOn(signal: NodeJS.Signals): void {
  process.off(signal, passOn);
  if (process.listenerCount(signal) === 0) {
    process.kill(process.pid, signal);
  }
}
