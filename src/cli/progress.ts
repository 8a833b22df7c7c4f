import { Terminal } from './terminal';

/** A run that ends sooner than this shows nothing. */
const PATIENCE_MILLISECONDS = 1000;
export const CLEAR_LINE = '\r\u001b[K';

/** Does some reading, and meanwhile shows a person at a terminal how many builds have ended. */
export async function withProgress<T>(
  terminal: Partial<Pick<Terminal, 'interactive' | 'err'>>,
  read: (onProgress: (finished: number, total: number) => void) => Promise<T>,
): Promise<T> {
  const start = Date.now();
  let isShown = false;
  try {
    return await read((finished, total) => {
      if (terminal.interactive && Date.now() - start >= PATIENCE_MILLISECONDS) {
        isShown = true;
        terminal.err?.(`${CLEAR_LINE}Building overlays and charts: ${finished} of ${total}`);
      }
    });
  } finally {
    if (isShown) {
      terminal.err?.(CLEAR_LINE);
    }
  }
}
