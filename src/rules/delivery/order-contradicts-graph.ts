import { needsOf } from './needs';
import { groupBy, pushTo } from '../../model/collections/multimap';
import { engineNameOf, enginesOf, isKept } from '../../model/engines';
import { argoCd, hookOf, SYNC_OPTIONS, waveAnnotationOf, writtenWaveOf } from '../../model/engines/argo-cd';
import { CHANGE_RULE, createsBefore, kapp } from '../../model/engines/kapp';
import { isResource } from '../../model/is-resource';
import { ModelObject } from '../../model/model-object';
import { Selection } from '../../model/selections';
import { folderOf } from '../../model/sources/folders';
import { Rule, Violation } from '../rule';
import { listed } from '../wording';

type Cause = 'wave' | 'prune-last' | 'change-rule';

/** All the annotations that `causeOf` reads. */
const ENGINE_ANNOTATION = /^(argocd\.argoproj\.io|helm\.sh|kapp\.k14s\.io)\//;

export const orderContradictsGraph: Rule = {
  id: 'order-contradicts-graph',
  severity: 'error',
  summary:
    'A sync wave or change rule must not create an object after, or delete it before, the resources that need it.',
  *check(model) {
    const found = new Map<string, { user: ModelObject; needed: ModelObject; cause: Cause; strands: boolean }[]>();
    if (!model.objects.some(({ hasAnnotations }) => hasAnnotations)) {
      return;
    }
    const misordered = new Set(model.selections.flatMap(misorderedSelectorsOf));
    for (const resource of model.objects.filter(isResource)) {
      const user = resource.delivered;
      const edges = misordered.has(resource) ? model.needs(resource) : model.edgesFrom(resource);
      for (const { needed, strength } of needsOf(model, resource, edges)) {
        const cause = causeOf(user, needed);
        if (cause) {
          pushTo(found, `${cause} ${strength} ${needed.key}`, { user, needed, cause, strands: strength === 'strands' });
        }
      }
    }
    for (const pairs of found.values()) {
      const [{ needed, cause, strands }] = pairs;
      const users = [...new Set(pairs.map(({ user }) => user))];
      // Argo CD creates a missing Namespace early if a resource names it, so only the teardown is in the wrong order.
      const proven = strands && cause !== 'prune-last' && (needed.role !== 'namespace' || !isKept(needed, 'teardown'));
      if (proven || needed.role !== 'namespace' || cause !== 'wave') {
        yield { ...describe(needed, users, cause), severity: proven ? 'error' : 'warning', outcome: 'stuck' };
      }
    }
  },
};

/** Objects that the engines treat alike are compared once, since a selection may stand for millions of pairs. */
function misorderedSelectorsOf({ selectors, targets }: Selection): ModelObject[] {
  const alikeAmong = (objects: readonly ModelObject[]): ModelObject[][] => [
    ...groupBy(objects, ({ delivered }) => {
      const annotations = Object.entries(delivered.annotations).filter(([key]) => ENGINE_ANNOTATION.test(key));
      return JSON.stringify([folderOf(delivered), engineNameOf(delivered), annotations]);
    }).values(),
  ];
  const samples = alikeAmong(targets).map(([target]) => target.delivered);
  return alikeAmong(selectors.map(({ from }) => from))
    .filter(([{ delivered: user }]) => samples.some((needed) => causeOf(user, needed)))
    .flat();
}

function causeOf(user: ModelObject, needed: ModelObject): Cause | undefined {
  // Another folder may be another app, and nothing orders separate apps.
  if (!(user.hasAnnotations || needed.hasAnnotations) || folderOf(user) !== folderOf(needed)) {
    return undefined;
  }
  const engines = enginesOf(needed);
  if (engines.includes(kapp) && (kapp.orders(needed, user, 'teardown') || createsBefore(user, needed))) {
    return 'change-rule';
  }
  if (!engines.includes(argoCd) || hookOf(needed) || hookOf(user)) {
    return undefined;
  }
  if (argoCd.orders(needed, user, 'teardown')) {
    return 'wave';
  }
  const bothPruned = !argoCd.keeps(needed, 'prune') && !argoCd.keeps(user, 'prune');
  return bothPruned && argoCd.orders(needed, user, 'prune') ? 'prune-last' : undefined;
}

function describe(needed: ModelObject, users: readonly ModelObject[], cause: Cause): Omit<Violation, 'outcome'> {
  const [first] = users;
  const need = users.length > 1 ? 'need' : 'needs';
  if (cause === 'change-rule') {
    return {
      objects: [needed, ...users],
      message: `a kapp change rule creates ${needed} after, or deletes it before, ${listed(users)}, which ${need} it`,
      fix: `reverse or remove the ${CHANGE_RULE} annotation`,
    };
  }
  if (cause === 'prune-last') {
    return {
      objects: [...users, needed],
      field: ['metadata', 'annotations', SYNC_OPTIONS],
      message: `PruneLast=true makes Argo CD prune ${listed(users)} after ${needed}, which is needed until then`,
      fix: 'move PruneLast=true from the resources to their config, Secret and Namespace',
    };
  }
  const lowest = users.reduce((wave, user) => Math.min(wave, writtenWaveOf(user) ?? 0), Infinity);
  const objects = writtenWaveOf(needed) === undefined ? [...users, needed] : [needed, ...users];
  const waves = `${users.length > 1 ? 'from ' : ''}wave ${lowest}`;
  const harm = needed.role === 'namespace' ? 'what is in it hangs' : `a first sync can wait for ${first} for ever`;
  return {
    objects,
    field: ['metadata', 'annotations', waveAnnotationOf(objects[0])],
    message:
      `${needed} is in sync wave ${writtenWaveOf(needed) ?? 0}, later than ${listed(users)} (${waves}), ` +
      `which ${need} it: ` +
      `Argo CD deletes it first, and ${harm}`,
    fix: `give ${needed} a wave below ${lowest}, or remove the written waves and let Delivery.argoCd number them`,
  };
}
