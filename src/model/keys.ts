/** Labels and annotations that we write or read. Those with our prefix are a stored format: never rename one. */
export const PREFIX = 'cdk8s-crossplane/';

/** Label, `"true"`: the admission gate refuses to let this resource adopt an existing external resource. */
export const MUST_CREATE_LABEL = `${PREFIX}must-create`;
/** Label on a managed resource, naming its provider config. */
export const PROVIDER_CONFIG_LABEL = `${PREFIX}provider-config`;
/** Label on an admission policy and its binding, naming the `Guard` they are. */
export const GUARD_LABEL = `${PREFIX}guard`;
/** Annotation: a comma-separated list of the `Guard`s that are installed from elsewhere. */
export const ASSUME_GUARDRAILS_ANNOTATION = `${PREFIX}assume-guardrails`;
/** Annotation: comma-separated actions that this resource's provider accepts although the runtime's table does not. */
export const ACCEPTED_POLICIES_ANNOTATION = `${PREFIX}accepted-policies`;
/** Annotation prefix, followed by a rule id. The value is the reason. */
export const ACKNOWLEDGE_ANNOTATION_PREFIX = `${PREFIX}acknowledge.`;
/** Annotation prefix, followed by a rule id. The value is a severity. */
export const SEVERITY_ANNOTATION_PREFIX = `${PREFIX}severity.`;
/** Annotation naming the engine that delivers this object. */
export const DELIVERY_ANNOTATION = `${PREFIX}delivery`;
/** Annotation naming the layer that this object is delivered in. */
export const LAYER_ANNOTATION = `${PREFIX}layer`;
/** Annotation on a composed Usage, naming the entry of the Composition that it protects. */
export const PROTECTS_ANNOTATION = `${PREFIX}protects`;
/** Annotation on a composed Usage, naming the entry of its user. The template keeps the Usage while that one exists. */
export const USED_BY_ANNOTATION = `${PREFIX}used-by`;
/** Annotation on a Composition, `always`: it is tried on samples even if the input has composites that use it. */
export const SAMPLES_ANNOTATION = `${PREFIX}samples`;

export const EXTERNAL_NAME_ANNOTATION = 'crossplane.io/external-name';
export const PAUSED_ANNOTATION = 'crossplane.io/paused';
/** A Usage with this label, of any value, waits for its user when it is deleted. */
export const COMPOSITE_LABEL = 'crossplane.io/composite';
/** The value of that label on the Usages that this library writes. */
export const OWN_COMPOSITE = 'cdk8s-crossplane';
/** Crossplane puts this label on the target of a Usage, and refuses a delete only while it is `"true"`. */
export const IN_USE_LABEL = 'crossplane.io/in-use';
/** Crossplane writes this on an object when it refuses to delete it, and never takes it off. */
export const DELETION_ATTEMPT_ANNOTATION = 'usage.crossplane.io/deletion-attempt-with-policy';
/** On a composed resource, its name in the Composition. */
export const ENTRY_ANNOTATION = 'crossplane.io/composition-resource-name';
export const MANAGED_FINALIZER = 'finalizer.managedresource.crossplane.io';

export const GUARDS = ['must-create', 'namespace', 'credentials'] as const;
export type Guard = (typeof GUARDS)[number];

/** The fields of metadata that only the API server sets. */
export const SERVER_FIELDS: readonly string[] = [
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'managedFields',
  'selfLink',
];
