import { EVENT_ID, YAMLException, constructFromEvents, parseEvents } from 'js-yaml';
import { MAX_DEPTH } from './limits';
import { DocumentText, isJsonLike, occurrences } from './split-documents';
import { KUBECTL_SCHEMA } from '../model/kubectl-schema';

const BATCH_LENGTH = 16_000;

/** Groups short documents, since starting the parser costs as much as reading one of them. */
export function* batchesOf(parts: Iterable<DocumentText>): Iterable<DocumentText[]> {
  let batch: DocumentText[] = [];
  let length = 0;
  for (const part of parts) {
    length += part.text.length;
    if (batch.length && (length > BATCH_LENGTH || !part.text.startsWith('---'))) {
      yield batch;
      [batch, length] = [[], part.text.length];
    }
    batch.push(part);
  }
  if (batch.length) {
    yield batch;
  }
}

/** The value and first line of each document, or undefined if any needs care: a fault, an alias or a lenient reading. */
export function parseBatch(batch: readonly DocumentText[]): { value: unknown; line: number }[] | undefined {
  if (batch.length === 1 || batch.some(({ text }) => isJsonLike(text))) {
    return undefined;
  }
  const source = batch.map(({ text }) => text).join('');
  try {
    const events = parseEvents(source, { maxDepth: MAX_DEPTH });
    const values = constructFromEvents(events, { source, schema: KUBECTL_SCHEMA, json: true, maxAliases: 0 });
    const roots = events.filter((_, index) => index > 0 && events[index - 1].type === EVENT_ID.DOCUMENT);
    if (values.length !== batch.length) {
      return undefined;
    }
    let offset = 0;
    return batch.map(({ text, firstLine }, index) => {
      const root = roots[index];
      const lead = 'start' in root ? source.slice(offset, root.start) : '';
      offset += text.length;
      return { value: values[index], line: firstLine + occurrences(lead, '\n') };
    });
  } catch (error) {
    if (error instanceof YAMLException) {
      return undefined;
    }
    throw error;
  }
}
