import { parseInPieces } from './definition-pieces';
import { candidatesIn } from '../../input/file-objects';
import { DocumentText } from '../../input/split-documents';
import { listOf } from '../../model/manifest';

/** The objects of one document, each with the place that a message names. */
export function manifestsIn(file: string, part: DocumentText): { manifest: unknown; place: string }[] {
  const items = kubectlItems(part.text);
  if (items) {
    return items.map((manifest) => ({ manifest, place: file }));
  }
  const candidates = parseInPieces(file, part) ?? candidatesIn(file, [part]);
  return candidates.map(({ fields, origin }) => ({ manifest: fields, place: `${file}:${origin.line}` }));
}

/**
 * The items of `kubectl get -o json`. They may be all the CRDs of a provider, and parse much faster as JSON than as
 * YAML.
 */
function kubectlItems(text: string): readonly unknown[] | undefined {
  if (!text.startsWith('{')) {
    return undefined;
  }
  try {
    const { kind, items } = JSON.parse(text);
    return kind === 'List' ? listOf(items) : undefined;
  } catch {
    return undefined;
  }
}
