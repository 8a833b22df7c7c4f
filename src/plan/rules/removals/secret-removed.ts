import { ModelObject } from '../../../model/model-object';
import { Violation } from '../../../rules/rule';
import { listed } from '../../../rules/wording';
import { isUnderArgo, waveOf } from '../../argo';
import { Comparison } from '../../comparison';
import { PlanRule } from '../plan-rule';
import { agree, commits, going, involved, ORDERING } from '../wording';

export const secretRemoved: PlanRule = {
  id: 'secret-removed',
  severity: 'error',
  summary: 'A Secret must not be removed before the resources that need it, as credentials or as an input.',
  *check(comparison) {
    const { deletions } = comparison;
    for (const secret of comparison.deletedWith('secret')) {
      if (deletions.isReplaced(secret)) {
        continue;
      }
      const configs = comparison.dependents(secret, 'credentials');
      for (const config of configs) {
        yield* ofCredentials(comparison, secret, config);
      }
      yield* ofInputs(comparison, secret);
      yield* ofRotation(comparison, secret, configs);
    }
  },
};

function* ofCredentials(comparison: Comparison, secret: ModelObject, config: ModelObject): Iterable<Violation> {
  const { deletions } = comparison;
  const users = comparison.dependents(config, 'config');
  const staying = users.filter((user) => !deletions.goes(user));
  const guarded = deletions.guardsSecret(secret, config);
  const subject = `${going(comparison, secret)}, and holds the credentials of ${config}`;

  const mayHaveOtherUsers = guarded || !comparison.after.live?.showsAllUsers;
  if (staying.length || (!deletions.goes(config) && mayHaveOtherUsers)) {
    const consequence = guarded
      ? 'Guardrails refuse the delete for as long as the config reads it'
      : staying.length
        ? `${listed(staying)} can then be neither updated nor deleted`
        : 'whatever else uses that config can then be neither updated nor deleted';
    yield {
      objects: involved(comparison, secret, [config], staying),
      severity: staying.length || (guarded && deletions.pruned.has(secret)) ? 'error' : 'warning',
      outcome: 'stuck',
      message: `${subject}: ${consequence}`,
      fix: commits(
        `keep ${deletions.rootOf(secret)}; or, to remove it`,
        `point ${config} at other credentials, or remove it after its users`,
        `remove ${deletions.rootOf(secret)}`,
      ),
    };
  }
  if (guarded) {
    if (!deletions.isPrunedFirst(secret, config)) {
      return;
    }
    yield {
      objects: involved(comparison, secret, [config]),
      outcome: 'stuck',
      message:
        `the annotations make the engine prune ${secret} before ${config}, ` +
        'so Guardrails refuse the delete and the sync never gets to the config',
      fix: commits('split the change', 'remove the config', 'remove the Secret'),
    };
    return;
  }
  const exposed = users.filter((user) => isExposed(comparison, secret, user));
  if (exposed.length) {
    yield race(comparison, secret, [config], exposed, subject);
  }
}

function* ofInputs(comparison: Comparison, secret: ModelObject): Iterable<Violation> {
  const strict = comparison.dependents(secret, 'secret', ({ strength }) => strength === 'strands');
  const exposed = strict.filter((user) => isExposed(comparison, secret, user));
  if (exposed.length) {
    yield race(
      comparison,
      secret,
      [],
      exposed,
      `${going(comparison, secret)}, and the provider reads it on every reconcile`,
    );
  }

  const staying = comparison.dependents(secret, 'secret').filter((user) => !comparison.deletions.goes(user));
  if (!staying.length) {
    return;
  }
  const strands = strict.some((user) => !comparison.deletions.goes(user));
  yield {
    objects: involved(comparison, secret, staying),
    severity: strands ? 'error' : 'warning',
    outcome: strands ? 'stuck' : 'ignored',
    message:
      `${going(comparison, secret)} while ${listed(staying)} still ${agree(staying, 'reads', 'read')} it: ` +
      (strands
        ? 'the provider fails on every reconcile, so nothing can be updated or deleted'
        : 'the provider goes on without the value'),
    fix: commits('keep it; or, to remove it', `point ${listed(staying)} at another Secret`, 'remove the old one'),
  };
}

/** Argo CD sends a wave's prunes before its applies, and stops at a refusal. */
function* ofRotation(
  comparison: Comparison,
  secret: ModelObject,
  readers: readonly ModelObject[],
): Iterable<Violation> {
  if (!comparison.deletions.pruned.has(secret)) {
    return;
  }
  for (const { from: config, kind } of comparison.before.neededBy(secret)) {
    const next = comparison.latest(config);
    if (kind !== 'credentials' || readers.includes(config) || !comparison.deletions.guardsSecret(secret, config)) {
      continue;
    }
    if (![secret, next].some(isUnderArgo) || waveOf(next) < comparison.pruneWaveOf(secret)) {
      continue;
    }
    yield {
      objects: [secret, next],
      outcome: 'stuck',
      message:
        `Argo CD prunes ${secret} before it points ${config} at other credentials, ` +
        'so Guardrails refuse the delete and the sync fails',
      fix: commits('split the change', 'point the config at the new credentials', 'remove the old Secret'),
    };
  }
}

function isExposed(comparison: Comparison, secret: ModelObject, user: ModelObject): boolean {
  return (
    comparison.deletions.goes(user) &&
    comparison.managed(user)?.connectsToDelete === true &&
    !comparison.deletions.outlives(secret, user)
  );
}

function race(
  comparison: Comparison,
  secret: ModelObject,
  via: readonly ModelObject[],
  exposed: readonly ModelObject[],
  subject: string,
): Violation {
  return {
    objects: involved(comparison, secret, via, exposed),
    outcome: 'stuck',
    message: `${subject}: it can be deleted before ${listed(exposed)}, which could then never finish deleting`,
    fix: [
      ...commits('split the change', `remove ${listed(exposed)}`, `remove ${comparison.deletions.rootOf(secret)}`),
      ORDERING,
    ],
  };
}
