// The way back from a manifest to the typed resources of src/providers.
import { isMapping } from '../../../catalog/schema';
import { MUST_CREATE_LABEL } from '../../../model/keys';
import { Fields, isManifest, textOf, valueAt } from '../../../model/manifest';
import { scopeOf } from '../../../model/scope';
import { Code, data, enumMember, imported, list, Members, optional, record } from '../code';
import { API_OBJECT, survivesApiObject } from '../constructs/api-object';
import { otherFields } from '../constructs/configs';
import { ClassUse, Context, expectFit, isTextMap, only, orElse, presentIn, someText } from '../constructs/context';
import type { OwnSpec } from '../constructs/managed';
import { construction } from '../constructs/metadata';
import { secretAndKey, secretCode } from '../constructs/references';

const RELEASE = { name: 'HelmRelease', props: releaseProps };
const OBJECT = { name: 'KubernetesObject', props: objectProps };
const CLASSES = new Map([
  ['helm.m.crossplane.io/v1beta1 Release', RELEASE],
  ['helm.crossplane.io/v1beta1 Release', RELEASE],
  ['kubernetes.m.crossplane.io/v1alpha1 Object', OBJECT],
  ['kubernetes.crossplane.io/v1alpha2 Object', OBJECT],
]);
const READINESS_POLICIES = ['SuccessfulCreate', 'DeriveFromObject', 'AllTrue'];

/** The library's own class for the resource's kind. */
export function providerResource(context: Context, { forProvider, initProvider, others }: OwnSpec): ClassUse {
  const { apiVersion, kind, namespaced, spec } = context.object;
  const type = CLASSES.get(`${apiVersion} ${kind}`);
  expectFit(type && !initProvider);
  // The scope of a config chooses the generation by itself.
  const legacy = namespaced || spec.providerConfigRef ? undefined : 'true';
  return { type: imported(type.name), props: { legacy, ...type.props(context, presentIn(forProvider), others) } };
}

function releaseProps(context: Context, forProvider: Fields, spec: Fields): Members {
  const { chart, namespace, values, wait, ...fields } = forProvider;
  const { pullSecretRef, ...source } = only(chart, ['repository', 'name', 'version', 'digest', 'url', 'pullSecretRef']);
  expectFit(isTextMap(source) && (source.url || (source.repository && source.name)));
  expectFit(isMapping(values ?? {}) && typeof (wait ?? false) === 'boolean');
  const { valuesFrom, ...others } = fields;
  const valuesFromSecrets = orElse(() => {
    expectFit(Array.isArray(valuesFrom));
    return list(valuesFrom.map((each) => valuesSecret(context, each)));
  });
  return {
    chart: record({
      ...Object.fromEntries(Object.entries(source).map(([field, value]) => [field, data(value)])),
      pullSecret:
        pullSecretRef === undefined
          ? undefined
          : secretCode(context, only(pullSecretRef, ['name', 'namespace']), 'local'),
    }),
    targetNamespace: context.object.namespaced && namespace === undefined ? undefined : data(someText(namespace)),
    values: optional(values),
    valuesFromSecrets,
    wait: optional(wait),
    forProvider: otherFields(valuesFromSecrets ? others : fields),
    spec: otherFields(spec),
  };
}

function valuesSecret(context: Context, source: unknown): Code {
  const [secret, key] = secretAndKey(context, only(source, ['secretKeyRef']).secretKeyRef, 'local');
  return record({ secret, key });
}

function objectProps(context: Context, forProvider: Fields, spec: Fields): Members {
  const { manifest } = only(forProvider, ['manifest']);
  expectFit(isMapping(manifest) && isManifest(manifest) && survivesApiObject(manifest));
  expectFit(manifest.apiVersion.split('/').length <= 2 && textOf(valueAt(manifest, 'metadata', 'name')));
  expectFit(valueAt(manifest, 'metadata', 'labels', MUST_CREATE_LABEL) === undefined);
  // The wrapped object takes the namespace of the chart, and loses any namespace if its kind is cluster-scoped.
  const namespace = valueAt(manifest, 'metadata', 'namespace');
  const isClusterScoped =
    (scopeOf({ apiVersion: manifest.apiVersion, kind: manifest.kind }) ?? scopeOf(manifest)) === false;
  expectFit(namespace === (isClusterScoped ? undefined : (namespace ?? context.chartNamespace)));

  const { readiness: written, ...others } = spec;
  const readiness = orElse(() => {
    const policy = someText(only(written, ['policy']).policy);
    expectFit(READINESS_POLICIES.includes(policy));
    return enumMember('ReadinessPolicy', policy);
  });
  return {
    manifest: construction(API_OBJECT, context.claimId(`${context.id}-manifest`), data(manifest)),
    readiness,
    spec: otherFields(readiness ? others : spec),
  };
}
