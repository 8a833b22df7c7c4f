import { packageKey, packageOf } from '../../../model/views/packages';
import { Violation } from '../../../rules/rule';
import { listed } from '../../../rules/wording';
import { Comparison } from '../../comparison';
import { PlanRule } from '../plan-rule';
import { agree, commits, going, involved, ORDERING } from '../wording';

export const providerRemoved: PlanRule = {
  id: 'provider-removed',
  severity: 'error',
  summary:
    'Removing or renaming a Provider marks all its resources for deletion, with no controller left to delete them.',
  *check(comparison) {
    const { deletions, successors } = comparison;
    yield* movedFamilies(comparison);
    for (const provider of comparison.deletedWith('provider')) {
      const exposed = comparison
        .dependents(provider, 'provider')
        .filter((user) => !deletions.leaves(user) || !deletions.outlives(provider, user));
      if (!exposed.length) {
        continue;
      }
      const successor = successors.renameOf(provider);
      const onlyLeavingConfigs = exposed.every((user) => user.role === 'config' && deletions.pruned.has(user));
      yield {
        objects: involved(comparison, provider, exposed, successor ? [successor] : []),
        severity: onlyLeavingConfigs ? 'warning' : 'error',
        outcome: 'stuck',
        message:
          `${going(comparison, provider)}${successor ? ` in favour of ${successor}` : ''} while ` +
          `${listed(exposed)} can still be there: ` +
          'its CRDs and its controller go with it, ' +
          `so ${agree(exposed, 'that object hangs', 'those objects hang')} in deletion until ` +
          'a controller runs again and finishes it',
        fix: successor
          ? `keep the name ${provider.name}, and change spec.package in place`
          : [...commits('split the change', `remove ${listed(exposed)}`, 'remove the Provider'), ORDERING],
      };
    }
    yield* repurposed(comparison);
  },
};

function* repurposed(comparison: Comparison): Iterable<Violation> {
  for (const { before, after } of comparison.edited.filter((pair) => pair.before.role === 'provider')) {
    const [was, is] = [packageOf(before), packageOf(after)];
    if (!was || !is || packageKey(was) === packageKey(is)) {
      continue;
    }
    const unserved = comparison
      .dependents(before, 'provider')
      .filter(
        (user) =>
          user.role === 'managed' &&
          !comparison.deletions.leaves(user) &&
          !comparison.after.needs(comparison.latest(user)).some(({ kind }) => kind === 'provider'),
      );
    if (!unserved.length) {
      continue;
    }
    yield {
      objects: [after, ...unserved.map((user) => comparison.latest(user))],
      field: ['spec', 'package'],
      // A mirror may give the same package another name.
      severity: was.family && is.family ? 'error' : 'warning',
      outcome: 'stuck',
      message:
        `${after} changes from ${was.name} to ${is.name}, which does not appear to serve ${listed(unserved)}: ` +
        `nothing would reconcile or delete ${agree(unserved, 'it', 'them')}`,
      fix: `keep ${after} on ${was.name}, and add a Provider of its own for ${is.name}`,
    };
  }
}

/**
 * A member of a provider family installs the family package as a dependency. If the member moves to another registry,
 * the old family package stays, and a second one is installed.
 */
function* movedFamilies(comparison: Comparison): Iterable<Violation> {
  const declared = new Set(comparison.after.withRole('provider').map((provider) => packageOf(provider)?.name));
  for (const { before, after } of comparison.edited) {
    const [was, is] = before.role === 'provider' ? [packageOf(before), packageOf(after)] : [];
    if (!was?.family || was.name !== is?.name || was.source === is.source) {
      continue;
    }
    const family = `provider-family-${was.family}`;
    if (declared.has(family) || after.spec.skipDependencyResolution) {
      continue;
    }
    yield {
      objects: [after],
      field: ['spec', 'package'],
      severity: 'warning',
      outcome: 'stuck',
      message:
        `${after} moves to ${is.source} and pulls in a second ${family}, while the one from ${was.source} stays: ` +
        'they compete for the same CRDs',
      fix: `declare the installed ${family} under the name that it has in the cluster, and move it in the same change`,
    };
  }
}
