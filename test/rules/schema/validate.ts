import { Catalog } from '../../../src/catalog/catalog';
import { formatPath, Manifest } from '../../../src/model/manifest';
import { Model } from '../../../src/model/model';
import { SCHEMA_RULES } from '../../../src/rules/schema';

export const text = { type: 'string' };
export const mapping = (properties: object, more: object = {}) => ({ type: 'object', properties, ...more });

export function crd(spec: object, kind = 'Queue') {
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${kind.toLowerCase()}s.example.org` },
    spec: {
      group: 'example.org',
      scope: 'Namespaced',
      names: { kind, plural: `${kind.toLowerCase()}s` },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: { openAPIV3Schema: mapping({ spec, metadata: { type: 'object' } }) },
        },
        { name: 'v1alpha1', served: false },
      ],
    },
  };
}

export function queue(spec: unknown, more: object = {}): Manifest {
  return { apiVersion: 'example.org/v1', kind: 'Queue', metadata: { name: 'orders' }, spec, ...more };
}

/** What the schema rules say, as `rule field: fix`. */
export function validate(definition: object, ...manifests: Manifest[]): string[] {
  const model = new Model(
    manifests.map((manifest) => ({ manifest, origin: {} })),
    { catalog: Catalog.builtIn().withDefinitions([definition]) },
  );
  return SCHEMA_RULES.flatMap((rule) =>
    [...rule.check(model)].map(({ field, fix }) => `${rule.id} ${formatPath(field!)}: ${fix}`),
  );
}
