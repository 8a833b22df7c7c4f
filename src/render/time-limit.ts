import { Context, createContext, Script } from 'node:vm';

/** How long one run of a template may take. */
export const MOST_SECONDS = 5;
/** A shared timer takes no new work after this long, so that nearly all of the limit is left for the last piece. */
const SHARED_MILLISECONDS = 250;

/** Node can stop a call that runs too long only if a script makes it. */
let timed: { script: Script; context: Context } | undefined;
let isShared = false;
let hasTimedACall = false;

/** Stops a call that runs past the limit, with an error that `isTimeout` recognises. */
export function withinTimeLimit<T>(run: () => T): T {
  hasTimedACall = true;
  return isShared ? run() : underTimer(run);
}

export function isTimeout(error: unknown): boolean {
  return (error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
}

/**
 * Like `items.map(compute)`, but the calls of `withinTimeLimit` for many items share a timer, because each timer costs
 * a thread. If it runs out, the item that was stopped is computed again with a timer for each call, which tells what
 * call is to blame. So `compute` must change nothing but caches.
 */
export function mapSharingTimers<T, R>(items: readonly T[], compute: (item: T) => R): R[] {
  const results: R[] = [];
  const hasMore = (): boolean => results.length < items.length;
  const computeNext = (): void => void results.push(compute(items[results.length]));
  const computeSome = (): void => {
    const end = performance.now() + SHARED_MILLISECONDS;
    do {
      computeNext();
    } while (hasMore() && performance.now() < end);
  };

  hasTimedACall = false;
  while (hasMore()) {
    // Work that needs no timer is never put under one.
    const isComputed = hasTimedACall && endsUnderSharedTimer(computeSome);
    if (!isComputed && hasMore()) {
      computeNext();
    }
  }
  return results;
}

function endsUnderSharedTimer(run: () => void): boolean {
  isShared = true;
  try {
    underTimer(run);
    return true;
  } catch (error) {
    if (isTimeout(error)) {
      return false;
    }
    throw error;
  } finally {
    isShared = false;
  }
}

function underTimer<T>(run: () => T): T {
  timed ??= { script: new Script('run()'), context: createContext({}) };
  timed.context.run = run;
  return timed.script.runInContext(timed.context, { timeout: MOST_SECONDS * 1000, displayErrors: false });
}
