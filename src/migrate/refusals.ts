import { Move } from './move';
import { CommandError } from '../input/command-error';
import { EXTERNAL_NAME_ANNOTATION } from '../model/keys';
import { Model } from '../model/model';
import { Managed } from '../model/views/managed';
import { ACTIONS, ALL_ACTIONS, formatActions } from '../model/views/policies';
import { listed } from '../rules/wording';

/** A twin that had to guess its external name could create a second resource. */
export function refuseWithoutIds({ live }: Model, resources: readonly Managed[]): void {
  const lacking = resources
    .filter(({ externalName, naming }) => externalName === undefined && naming !== 'parameters')
    .filter(({ deletion }) => deletion.hasExternalResource)
    .map(({ object }) => object);
  if (lacking.length) {
    const remedy = live
      ? `The snapshot has no ${EXTERNAL_NAME_ANNOTATION} for these. Take it again once they are Ready, or write that annotation yourself.`
      : 'Run cdk8s-crossplane snapshot > live.yaml, and pass --live live.yaml.';
    throw new CommandError(
      `only the cluster knows the id of ${listed(lacking, 10)}, ` +
        'and a namespaced object without it would create a second resource',
      [remedy],
    );
  }
}

/** The steps are made from the manifests, so they would lose what somebody has set in the cluster, or be undone by it. */
export function refuseDrift(move: Move, resources: readonly Managed[]): void {
  const differences = resources.flatMap((resource) => {
    const copy = move.model.asInCluster(resource.object);
    return copy ? differencesBetween(move, resource, copy) : [];
  });
  if (differences.length) {
    throw new CommandError(
      'the manifests and the snapshot disagree; correct the manifests, or let them sync and take the snapshot again',
      differences,
    );
  }
}

function differencesBetween(move: Move, resource: Managed, copy: Managed): string[] {
  const { object, externalName, liveExternalName } = resource;
  // The first step orphans the legacy object, and the snapshot may have been taken after that.
  const twin = move.twinOf(object);
  const hasBegun = twin !== undefined && move.model.index.find(twin) !== undefined;
  const isOrphanedByFirstStep = hasBegun && !copy.deletion.destroys;
  const comparisons = [
    ['the external name', externalName, liveExternalName ?? externalName],
    ['the config', resource.config?.name, copy.config?.name],
    ['the policies', policiesOf(resource), policiesOf(isOrphanedByFirstStep ? resource : copy)],
  ];
  return comparisons
    .filter(([, here, there]) => here !== there)
    .map(([what, here, there]) => `${object} has ${what} ${here} here, and ${there} in the cluster`);
}

/** A list that names Delete is not the same as `*`, because `deletionPolicy: Orphan` has no effect on it. */
function policiesOf({ actions = [], deletionPolicy }: Managed): string {
  if (actions.includes(ALL_ACTIONS)) {
    return `${formatActions([ALL_ACTIONS])}${deletionPolicy === 'Orphan' ? ' with deletionPolicy: Orphan' : ''}`;
  }
  return formatActions(ACTIONS.filter((action) => actions.includes(action)));
}

/** Two Secrets of one name from different namespaces would become one, and a resource would get another's password. */
export function refuseMergedSecrets({ sources, namespace }: Move): void {
  const merged = [...sources].filter(([, namespaces]) => namespaces.size > 1);
  if (merged.length) {
    throw new CommandError(
      `a twin reads and writes Secrets only in ${namespace}, where some would have the same name; ` +
        'rename them first, or migrate their resources separately, to different namespaces',
      merged.map(([what, namespaces]) => `the ${what} is used in ${listed([...namespaces])}`),
    );
  }
}
