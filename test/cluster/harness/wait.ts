import { setTimeout as sleep } from 'timers/promises';

/** Generous, since only a failing test waits this long. */
const LIMIT_MILLIS = 150_000;

/** Thrown by a probe to end the wait at once. */
export class Hopeless extends Error {}

/** Polls until the probe gives something truthy, and returns that. A probe that throws is tried again; its last error is reported. */
export async function waitFor<T>(
  what: string,
  probe: () => T | Promise<T>,
  limitMillis = LIMIT_MILLIS,
): Promise<NonNullable<T>> {
  const deadline = Date.now() + limitMillis;
  for (let pause = 50; ; pause = Math.min(pause * 1.5, 500)) {
    let problem = '';
    try {
      const result = await probe();
      if (result) {
        return result;
      }
    } catch (error: any) {
      if (error instanceof Hopeless) {
        throw error;
      }
      problem = `: ${error.message}`;
    }
    if (Date.now() > deadline) {
      throw new Error(`gave up waiting for ${what}${problem}`);
    }
    await sleep(pause);
  }
}
