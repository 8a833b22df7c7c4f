import { fieldOf, mappingOf, Schema } from './schema';

/** The three shapes in which Crossplane serves an XRD's kinds. */
export type CompositeShape = 'modern' | 'legacy' | 'claim';

const TEXT = { type: 'string' };

function object(properties: Record<string, unknown>, required?: string[]): Schema {
  return { type: 'object', properties, ...(required && { required }) };
}

const BY_NAME = object({ name: TEXT }, ['name']);
const BY_LABELS = object({ matchLabels: { type: 'object', additionalProperties: TEXT } }, ['matchLabels']);
const OPEN = { 'type': 'object', 'x-kubernetes-preserve-unknown-fields': true };

const COMPOSITION_CHOICE = {
  compositionRef: BY_NAME,
  compositionSelector: BY_LABELS,
  compositionRevisionRef: BY_NAME,
  compositionRevisionSelector: BY_LABELS,
  compositionUpdatePolicy: { type: 'string', enum: ['Automatic', 'Manual'] },
};
const COMPOSED = { resourceRefs: { type: 'array', items: OPEN } };

const SPEC_MACHINERY: Record<CompositeShape, Record<string, unknown>> = {
  modern: { crossplane: object({ ...COMPOSITION_CHOICE, ...COMPOSED }) },
  legacy: {
    ...COMPOSITION_CHOICE,
    ...COMPOSED,
    claimRef: OPEN,
    environmentConfigRefs: { type: 'array', items: OPEN },
    publishConnectionDetailsTo: OPEN,
    writeConnectionSecretToRef: object({ name: TEXT, namespace: TEXT }, ['name', 'namespace']),
  },
  claim: {
    ...COMPOSITION_CHOICE,
    compositeDeletePolicy: { type: 'string', enum: ['Background', 'Foreground'] },
    resourceRef: OPEN,
    publishConnectionDetailsTo: OPEN,
    writeConnectionSecretToRef: BY_NAME,
  },
};

/** The schema that is served for an XRD's kind: the author's, with the fields that Crossplane adds to it. */
export function servedCompositeSchema(authored: Schema, shape: CompositeShape): Schema {
  // Crossplane copies `oneOf` from the top of the author's spec, and drops these three.
  const { anyOf: _anyOf, allOf: _allOf, not: _not, ...spec } = mappingOf(fieldOf(authored, 'spec'));
  const served = object({
    apiVersion: TEXT,
    kind: TEXT,
    metadata: { type: 'object' },
    spec: { ...spec, type: 'object', properties: { ...mappingOf(spec.properties), ...SPEC_MACHINERY[shape] } },
    status: OPEN,
  });
  return { ...served, ...(authored.description !== undefined && { description: authored.description }) };
}
