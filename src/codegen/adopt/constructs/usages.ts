import { Construct, Context, Defined, expectFit, only, someText } from './context';
import { construction, expectOnlySpec, metadataProp } from './metadata';
import { namesIn, variable } from './references';
import { splitApiVersion } from '../../../catalog/groups';
import { COMPOSITE_LABEL, OWN_COMPOSITE } from '../../../model/keys';
import { keyOf, ModelObject } from '../../../model/model-object';
import { usageNameOf } from '../../../model/names';
import { scopeOf } from '../../../model/scope';
import { USAGE_GROUP, UsageEnd, UsageLink } from '../../../model/views/usages';
import { call, Code, data, imported, joined, optional, record } from '../code';

const NO_LABEL_COMMENT =
  'As in the manifest, this Usage stops blocking as soon as it is deleted. Drop allowRemoval to make it wait for its user.';

interface End {
  readonly group: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string;
  readonly namespaced: boolean;
  readonly code: Code;
  readonly defined?: Defined;
}

export function isLegacyUsage({ group }: ModelObject): boolean {
  return group !== USAGE_GROUP;
}

/** A Usage as `uses` or `protect` if that gives the same object, and else as a construct of its own. */
export function writeUsage(context: Context, usage: UsageLink): Construct {
  const { object, id, verbatim } = context;
  expectOnlySpec(context);
  expectFit(object.version === 'v1beta1' && isLegacyUsage(object) === context.legacyUsages);
  const { reason, replayDeletion } = only(object.spec, ['of', 'by', 'reason', 'replayDeletion']);
  const of = endOf(context, usage.of);
  const by = usage.by && endOf(context, usage.by);
  expectFit(reason === undefined ? by : someText(reason).trim());
  expectFit(by ? typeof (replayDeletion ?? false) === 'boolean' : replayDeletion === undefined && !object.spec.by);
  // The class takes its kind and namespace from the ends.
  expectFit(of.namespaced === object.namespaced && (of.namespaced || !by?.namespaced));
  expectFit((by?.namespaced ? by : of).namespace === context.chartNamespace && (!by || keyOf(by) !== keyOf(of)));

  const label = object.labels[COMPOSITE_LABEL];
  const metadata = metadataProp(context, {
    defaultName: usageNameOf(of, by),
    labels: by && label === OWN_COMPOSITE ? [COMPOSITE_LABEL] : [],
  });
  const replay = replayDeletion === (verbatim ? undefined : false) ? undefined : optional(replayDeletion);
  const type = imported('Usage');
  const owner = (by ?? of).defined;
  const hasMethods = owner && owner.family !== 'plain' && !metadata && !replay && !(by && reason);
  const code = hasMethods
    ? call(joined(variable(owner), by ? '.uses' : '.protect'), by ? of.code : data(reason))
    : construction(
        type,
        id,
        record({ metadata, of: of.code, by: by?.code, reason: optional(reason), replayDeletion: replay }),
      );
  const lacksLabel = by && label === undefined;
  return {
    family: 'plain',
    type,
    code,
    ...(lacksLabel && { calls: [call('.allowRemoval')], comment: NO_LABEL_COMMENT }),
  };
}

function endOf(context: Context, { body, target }: UsageEnd): End {
  const { object, chartNamespace } = context;
  const { resourceRef } = only(body, ['apiVersion', 'kind', 'resourceRef']);
  const [apiVersion, kind] = [someText(body.apiVersion), someText(body.kind)];
  const { name, namespace: written } = namesIn(only(resourceRef, ['name', 'namespace']));
  const namespaced = target?.namespaced ?? object.namespaced === true;
  // The class leaves out a namespace that is the Usage's own.
  expectFit(written === undefined || (namespaced && chartNamespace !== undefined && written !== chartNamespace));
  const namespace = namespaced ? (written ?? chartNamespace) : undefined;
  const identity = { group: splitApiVersion(apiVersion).group, kind, name, namespace, namespaced };

  const defined = context.defined(target);
  const isScopeKnown = defined?.family !== 'plain' || scopeOf({ apiVersion, kind }, 'known') === namespaced;
  if (defined && isScopeKnown && target?.apiVersion === apiVersion && defined.object.role !== 'usage') {
    return { ...identity, defined, code: variable(defined) };
  }
  const isScopeImplied = scopeOf({ apiVersion, kind }, 'known') === namespaced;
  const attributes = { apiVersion, kind, name, namespace, namespaced: isScopeImplied ? undefined : namespaced };
  return { ...identity, code: call(joined('new ', imported('ResourceReference')), data(attributes)) };
}
