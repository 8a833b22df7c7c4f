const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;

/**
 * The system calls of the template engine. It gets no arguments, environment, files or sockets: every call but those
 * that Go needs in order to run is refused.
 */
export function systemCalls(
  names: readonly string[],
  memory: () => DataView,
  onCrashReport: (text: string) => void,
): Record<string, unknown> {
  const reportNone = (count: number, size: number): number => {
    memory().setUint32(count, 0, true);
    memory().setUint32(size, 0, true);
    return SUCCESS;
  };
  return {
    ...Object.fromEntries(names.map((name) => [name, () => BAD_DESCRIPTOR])),
    args_sizes_get: reportNone,
    environ_sizes_get: reportNone,
    sched_yield: () => SUCCESS,
    // Go seeds its hash tables with this. No template sees a random value.
    random_get: () => SUCCESS,
    // The garbage collector needs a clock that advances. No template sees the time.
    clock_time_get: (_clock: number, _precision: bigint, result: number) => {
      memory().setBigUint64(result, process.hrtime.bigint(), true);
      return SUCCESS;
    },
    poll_oneoff: (_subscriptions: number, _events: number, _count: number, eventCount: number) => {
      memory().setUint32(eventCount, 0, true);
      return SUCCESS;
    },
    // Go writes only when it crashes, and one piece at a time.
    fd_write: (_descriptor: number, pieces: number, _count: number, written: number) => {
      const view = memory();
      const length = view.getUint32(pieces + 4, true);
      onCrashReport(Buffer.from(view.buffer, view.getUint32(pieces, true), length).toString());
      view.setUint32(written, length, true);
      return SUCCESS;
    },
    proc_exit: () => {
      throw new Error('the Go program ended');
    },
  };
}
