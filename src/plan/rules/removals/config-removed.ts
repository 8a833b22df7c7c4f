import { waitsForItsUsers } from '../../../model/deletion/protection';
import { valueAt } from '../../../model/manifest';
import { Model } from '../../../model/model';
import { ModelObject } from '../../../model/model-object';
import { Violation } from '../../../rules/rule';
import { listed } from '../../../rules/wording';
import { isUnderArgo, waveOf } from '../../argo';
import { byKey } from '../../changes/pairing';
import { Comparison } from '../../comparison';
import { PlanRule } from '../plan-rule';
import { agree, commits, going, involved, ORDERING } from '../wording';

export const configRemoved: PlanRule = {
  id: 'config-removed',
  severity: 'error',
  summary: 'A provider config must not be removed before the last resource that uses it.',
  *check(comparison) {
    yield* ofRuntimeConfigs(comparison);
    const { deletions } = comparison;
    for (const config of comparison.deletedWith('config').filter(({ declared }) => declared)) {
      const users = comparison.dependents(config, 'config');
      const staying = users.filter((user) => !deletions.goes(user));
      if (staying.length) {
        yield {
          objects: involved(comparison, config, staying),
          outcome: 'stuck',
          message: `${going(comparison, config)} while ${listed(staying)} still ${agree(staying, 'uses', 'use')} it: ${
            waitsForItsUsers(config)
              ? 'its in-use finalizer leaves it terminating for ever'
              : 'nothing blocks its deletion, and its resources can then be neither updated nor deleted'
          }`,
          fix: commits(
            'keep it; or, to remove it',
            `point ${listed(staying)} at another config, or delete ${agree(staying, 'it', 'them')}`,
            'remove the config',
          ),
        };
      }
      if (!deletions.pruned.has(config)) {
        continue;
      }
      yield* ofComposed(comparison, config);
      yield* deadlocks(comparison, config, users);

      const racing = users.filter(
        (user) =>
          deletions.goes(user) &&
          comparison.managed(user)?.needsConfigToDelete &&
          !deletions.isPrunedFirst(user, config) &&
          !deletions.isPrunedFirst(config, user),
      );
      if (!racing.length) {
        continue;
      }
      const hasFinalizer = waitsForItsUsers(config);
      const cause = hasFinalizer
        ? "its in-use finalizer works only with background deletion; with foreground deletion, Argo CD's default, " +
          'it is deleted first'
        : 'this kind has no in-use finalizer, so it is deleted at once';
      yield {
        objects: involved(comparison, config, racing),
        severity: hasFinalizer ? 'warning' : 'error',
        outcome: 'stuck',
        message: `${config} is removed together with ${listed(racing)}: ${cause}, which leaves its resources stuck`,
        fix: [...commits('split the change', `remove ${listed(racing)}`, 'remove the config'), ORDERING],
      };
    }
  },
};

/** The composites of a Composition may all be in another repository. Its samples show which config they use. */
export function compositionsNaming(config: ModelObject, { samples, live }: Model): ModelObject[] {
  const node = live?.showsAllUsers ? undefined : samples?.index.get(config.key);
  const users = samples && node ? samples.usersOf(node) : [];
  return [...new Set(users.flatMap(({ object }) => object.composed?.composition ?? []))].sort(byKey);
}

function* ofComposed({ after }: Comparison, config: ModelObject): Iterable<Violation> {
  const compositions = compositionsNaming(config, after);
  if (!compositions.length) {
    return;
  }
  yield {
    objects: [config, ...compositions],
    severity: 'warning',
    outcome: 'stuck',
    message:
      `${config} is removed while ${listed(compositions)} still ${agree(compositions, 'names', 'name')} it: ` +
      'any resource composed that way leaves it terminating',
    fix: commits('keep it; or, to remove it', 'name another config in the Composition', 'remove the config'),
  };
}

/**
 * The engine waits for the config to be deleted, while the config waits for resources that the engine only handles
 * afterwards.
 */
function* deadlocks(comparison: Comparison, config: ModelObject, users: readonly ModelObject[]): Iterable<Violation> {
  if (!waitsForItsUsers(config)) {
    return;
  }
  const later = users.filter((user) => comparison.deletions.isPrunedFirst(config, user));
  if (later.length) {
    yield {
      objects: involved(comparison, config, later),
      outcome: 'stuck',
      message:
        `the annotations make the engine prune ${config} before ${listed(later)}: ` +
        'the sync waits for the config to be deleted, and the config waits for its resources',
      fix: commits('split the change', `remove ${listed(later)}`, 'remove the config'),
    };
  }
  const stillUsers = new Set(users);
  const repointed = comparison.before
    .usersOf(config)
    .filter(({ object }) => !stillUsers.has(object))
    .map(({ object }) => comparison.latest(object))
    .filter((user) => (isUnderArgo(user) || isUnderArgo(config)) && waveOf(user) > comparison.pruneWaveOf(config))
    .sort(byKey);
  if (!repointed.length) {
    return;
  }
  yield {
    objects: [config, ...repointed],
    outcome: 'stuck',
    message:
      `Argo CD prunes ${config} in an earlier wave than it points ${listed(repointed)} at another config, ` +
      'and waits forever for its in-use finalizer',
    fix: commits('split the change', `point ${listed(repointed)} at the new config`, 'remove the old config'),
  };
}

/** Crossplane makes the one named `default` again by itself. */
function* ofRuntimeConfigs(comparison: Comparison): Iterable<Violation> {
  for (const config of comparison.deletedWith('other')) {
    if (config.kind !== 'DeploymentRuntimeConfig' || config.name === 'default') {
      continue;
    }
    const providers = comparison.before
      .neededBy(config)
      .map(({ from }) => from)
      .filter(
        (provider) =>
          !comparison.deletions.goes(provider) &&
          valueAt(comparison.latest(provider).spec, 'runtimeConfigRef', 'name') === config.name,
      );
    if (!providers.length) {
      continue;
    }
    yield {
      objects: involved(comparison, config, providers),
      outcome: 'stuck',
      message:
        `${going(comparison, config)} while still named by ${listed(providers)}: ` +
        "Crossplane can then neither repair nor upgrade that provider's Deployment",
      fix: 'keep it, or change runtimeConfigRef',
    };
  }
}
