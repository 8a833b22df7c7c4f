import { CommandError } from '../../input/command-error';
import { decodeText, SourceText } from '../../input/files';
import { MAX_FILE_MEGABYTES } from '../../input/limits';

const MAX_REDIRECTS = 10;
const TIMEOUT_SECONDS = 300;

export function isUrl(source: string): boolean {
  return /^[a-z][a-z0-9+.-]+:\/\//i.test(source);
}

/** The text at an https URL. Code is generated from it, so every redirect must use https too. */
export async function download(source: string): Promise<SourceText> {
  if (!URL.canParse(source)) {
    throw new CommandError('a source looks like a URL but is not a valid one');
  }
  let url = new URL(source);
  // A password or a query may hold a token, so messages leave them out.
  const file = `${url.protocol}//${url.host}${url.pathname}`;
  const refusal = (reason: string): CommandError => new CommandError(`cannot read ${file}: ${reason}`);
  const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  try {
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (url.protocol !== 'https:') {
        const problem = redirects > 0 ? 'it redirects away from https' : 'only https is supported';
        throw refusal(`${problem}; download the file and give its path`);
      }
      if (url.username || url.password) {
        throw refusal('a URL may not hold a user or password; download the file and give its path');
      }
      const response = await fetch(url, { redirect: 'manual', signal });
      if (response.ok) {
        return { file, text: await readBody(response, refusal) };
      }
      await response.body?.cancel();
      const location = response.headers.get('location');
      if (!location || response.status >= 400) {
        throw refusal(`the server answered ${response.status} ${response.statusText}`.trim());
      }
      url = new URL(location, url);
    }
  } catch (error) {
    if (error instanceof CommandError) {
      throw error;
    }
    throw refusal(
      signal.aborted
        ? `it took more than ${TIMEOUT_SECONDS} seconds`
        : ((error as Error).cause as Error | undefined)?.message || (error as Error).message,
    );
  }
  throw refusal('it redirects in a circle');
}

async function readBody(response: Response, refusal: (reason: string) => CommandError): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    if ((size += chunk.length) > MAX_FILE_MEGABYTES * 2 ** 20) {
      throw refusal(`over the limit of ${MAX_FILE_MEGABYTES} MB for one file`);
    }
    chunks.push(chunk);
  }
  const text = decodeText(Buffer.concat(chunks));
  if (/^\s*<(?:!doctype|html)/i.test(text)) {
    throw refusal('it is a web page; give the address of the raw file');
  }
  return text;
}
