import { DELIVERY_ANNOTATION } from '../../model/keys';

/**
 * Heads each document whose braces are escaped. This is a stored format. Helm drops the note along with the escapes,
 * so what Helm has rendered is never unescaped a second time.
 */
const ESCAPED_NOTE = '# {{/* cdk8s-crossplane escaped the braces in this document, so that Helm keeps them. */}}';
/** A raw string needs no quotes, so the escape is plain text in every YAML style. */
const ESCAPE = /\{\{`(\{{2,})`\}\}/g;
const BETWEEN_DOCUMENTS = /(?<=^---[ \t]*\r?\n)/m;
const DELIVERED_BY_HELM = new RegExp(`^ +${DELIVERY_ANNOTATION}: helm\\r?$`, 'm');

/** Turns the YAML of one document into a template that renders to it. */
export function escapeBraces(document: string): string {
  return document.includes('{{') ? `${ESCAPED_NOTE}\n${document.replace(/\{{2,}/g, '{{`$&`}}')}` : document;
}

/** A file as Helm would render it, as far as `escapeBraces` made it a template. */
export interface Unescaped {
  /** Every line keeps its number. */
  readonly text: string;
  /**
   * The braces that were not escaped. They are `text` if an earlier release wrote them under `Delivery.helm`, and
   * otherwise `actions`, which only Helm can evaluate.
   */
  readonly otherBraces: 'none' | 'text' | 'actions';
}

export function unescapeBraces(text: string): Unescaped {
  if (!text.includes('{{')) {
    return { text, otherBraces: 'none' };
  }
  const found = new Set<Unescaped['otherBraces']>();
  const documents = text.split(BETWEEN_DOCUMENTS).map((document) => {
    if (!hasEscapedNote(document)) {
      if (document.includes('{{')) {
        found.add(isUneditedHelmOutput(document) ? 'text' : 'actions');
      }
      return document;
    }
    const body = document.replace(ESCAPED_NOTE, '#');
    if (body.replace(ESCAPE, '_').includes('{{')) {
      found.add('actions');
    }
    return body.replace(ESCAPE, '$1');
  });
  const otherBraces = (['actions', 'text'] as const).find((each) => found.has(each)) ?? 'none';
  return { text: documents.join(''), otherBraces };
}

/** Inside a text the note would be indented. Joining files can leave a byte order mark before it. */
function hasEscapedNote(document: string): boolean {
  return `\n${document}`.replaceAll('\uFEFF', '').includes(`\n${ESCAPED_NOTE}`);
}

/** Synth never starts a line with braces in the first column, as an `if` or a `range` around an object does. */
function isUneditedHelmOutput(document: string): boolean {
  return DELIVERED_BY_HELM.test(document) && !/^\{\{/m.test(document);
}
