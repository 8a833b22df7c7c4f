// Builders of a small platform API: an XRD, its Compositions and its composites. Each is correct as it comes.
import { withComposed } from '../../src/render';
import { modelOf, object } from '../fixtures';

export const TEXT = { type: 'string' };
export const FLAG = { type: 'boolean' };
export const choice = (...values) => ({ type: 'string', enum: values });

export function xrd(properties = {}, { kind = 'Studio', required, status, version = 'v1', ...spec }: any = {}) {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = {
    type: 'object',
    properties: {
      spec: { type: 'object', properties, ...(required && { required }) },
      ...(status && { status: { type: 'object', properties: status } }),
    },
  };
  return object('apiextensions.crossplane.io/v2', 'CompositeResourceDefinition', `${plural}.example.org`, {
    spec: {
      group: 'example.org',
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: version, served: true, referenceable: true, schema: { openAPIV3Schema } }],
      ...spec,
    },
  });
}

/** An XRD of the first generation, whose claim is a StudioClaim. */
export const legacyXrd = (properties = {}, more = {}) => ({
  ...xrd(properties, { scope: undefined, claimNames: { kind: 'StudioClaim', plural: 'studioclaims' }, ...more }),
  apiVersion: 'apiextensions.crossplane.io/v1',
});

export const studio = (spec = {}, path = 'pottery/east', body = {}) =>
  object('example.org/v1', 'Studio', path, { spec, ...body });
export const claim = (spec = {}, path = 'pottery/east') => object('example.org/v1', 'StudioClaim', path, { spec });

export const base = (group, kind, spec = {}, forProvider = {}) => ({
  apiVersion: `${group}/v1beta1`,
  kind,
  spec: { forProvider: { region: 'eu-north-1', ...forProvider }, ...spec },
});
export const BUCKET = base('s3.aws.m.upbound.io', 'Bucket');
export const LEGACY_BUCKET = { ...base('s3.aws.upbound.io', 'Bucket'), apiVersion: 's3.aws.upbound.io/v1beta2' };
export const TOPIC = base('sns.aws.m.upbound.io', 'Topic');
export const ALWAYS_READY = { readinessChecks: [{ type: 'None' }] };

export const entry = (name, resource: any = BUCKET, patches?, more = {}) => ({
  name,
  base: resource,
  ...(patches && { patches }),
  ...more,
});
export const patch = (fromFieldPath, toFieldPath, more = {}) => ({ fromFieldPath, toFieldPath, ...more });
export const mapped = (map) => ({ transforms: [{ type: 'map', map }] });
export const REQUIRED = { policy: { fromFieldPath: 'Required' } };
export const TO_COMPOSITE = { type: 'ToCompositeFieldPath' };

export const patching = (resources, more = {}) => ({
  step: 'patch',
  functionRef: { name: 'function-patch-and-transform' },
  input: { apiVersion: 'pt.fn.crossplane.io/v1beta1', kind: 'Resources', resources, ...more },
});
export const templating = (template) => ({
  step: 'template',
  functionRef: { name: 'function-go-templating' },
  input: {
    apiVersion: 'gotemplating.fn.crossplane.io/v1beta1',
    kind: 'GoTemplate',
    source: 'Inline',
    inline: { template },
  },
});
export const kcl = (source) => ({
  step: 'kcl',
  functionRef: { name: 'function-kcl' },
  input: { apiVersion: 'krm.kcl.dev/v1alpha1', kind: 'KCLInput', spec: { source } },
});
export const readingEnvironment = (name) => ({
  step: 'environment',
  functionRef: { name: 'function-environment-configs' },
  input: {
    apiVersion: 'environmentconfigs.fn.crossplane.io/v1beta1',
    kind: 'Input',
    spec: { environmentConfigs: [{ ref: { name } }] },
  },
});
export const AUTO_READY = { step: 'ready', functionRef: { name: 'function-auto-ready' } };
export const environment = (name, data) =>
  object('apiextensions.crossplane.io/v1beta1', 'EnvironmentConfig', name, { data });

/** One document of a template. */
export const document = (name, resource: any = BUCKET) =>
  `---\n${JSON.stringify({
    ...resource,
    metadata: {
      ...resource.metadata,
      annotations: { 'gotemplating.fn.crossplane.io/composition-resource-name': name },
    },
  })
    .replaceAll('}}', '} }')
    .replaceAll('}}', '} }')
    .replaceAll('<<', '{{')
    .replaceAll('>>', '}}')}\n`;

function compositionWith(spec, { name = 'studio', kind = 'Studio', version = 'v1', ...body }: any = {}) {
  const compositeTypeRef = { apiVersion: `example.org/${version}`, kind };
  return object('apiextensions.crossplane.io/v1', 'Composition', name, {
    ...body,
    spec: { compositeTypeRef, ...spec },
  });
}
export const pipeline = (steps, options?) => compositionWith({ mode: 'Pipeline', pipeline: steps }, options);
export const composition = (entries, options?) => pipeline([patching(entries)], options);
export const legacyComposition = (resources, options?) => compositionWith({ resources }, options);

export const rendered = (manifests) => withComposed(modelOf(manifests));
export const composedOf = (manifests) => rendered(manifests).objects.filter(({ composed }) => composed);
export const entriesOf = (manifests) => composedOf(manifests).map(({ composed }) => composed?.entry);
