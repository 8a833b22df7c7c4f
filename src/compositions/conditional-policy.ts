import type { Test } from './condition';
import { newToken } from './tokens';
import { isFields } from '../model/manifest';
import { sameValue } from '../model/parameters/same-value';
import { ManagementPolicy } from '../resources/managed/management-policy';

interface Branches {
  readonly test: Test;
  readonly whenTrue: ManagementPolicy;
  readonly whenFalse: ManagementPolicy;
  /** Set while a resource is rendered for one answer to the test. */
  chosen?: ManagementPolicy;
}

const branchesOf = new WeakMap<ManagementPolicy, Branches>();

/** A policy that acts as each of the two in turn. At any other time its action is a token, which synth refuses. */
export function conditionalPolicy(
  test: Test,
  whenTrue: ManagementPolicy,
  whenFalse: ManagementPolicy,
): ManagementPolicy {
  if (!whenTrue?._actions || !whenFalse?._actions) {
    throw new Error('pickPolicy needs two policies: build each with a factory of ManagementPolicy');
  }
  const branches: Branches = { test, whenTrue, whenFalse };
  const token = newToken('list', 'a policy from pickPolicy', {
    from: 'choice',
    cases: [[test, whenTrue._actions]],
    otherwise: whenFalse._actions,
  });
  const inBoth = (name: 'mustCreate' | 'orphan' | '_needsOverride'): PropertyDescriptor => ({
    get: () => branches.chosen?.[name] ?? (whenTrue[name] && whenFalse[name]),
  });
  const policy: ManagementPolicy = Object.create(ManagementPolicy.prototype, {
    mustCreate: inBoth('mustCreate'),
    orphan: inBoth('orphan'),
    _needsOverride: inBoth('_needsOverride'),
    _legacy: { get: () => branches.chosen?._legacy },
    _actions: { get: () => branches.chosen?._actions ?? [token.text] },
  });
  branchesOf.set(policy, branches);
  return policy;
}

/**
 * Renders a resource under each policy that it may get, so that each goes through the usual code and its checks.
 * The fields in which the results differ become choices.
 */
export function renderUnder(policy: ManagementPolicy | undefined, render: () => unknown): unknown {
  const branches = policy && branchesOf.get(policy);
  if (!branches) {
    return render();
  }
  try {
    const [whenTrue, whenFalse] = [branches.whenTrue, branches.whenFalse].map((chosen) => {
      branches.chosen = chosen;
      return renderUnder(chosen, render);
    });
    return either(branches.test, whenTrue, whenFalse);
  } finally {
    branches.chosen = undefined;
  }
}

function either(test: Test, whenTrue: unknown, whenFalse: unknown, key?: string): unknown {
  if (sameValue(whenTrue, whenFalse)) {
    return whenTrue;
  }
  // The compiler adds annotations of its own, so they have to stay an object.
  const [left, right] = key === 'annotations' ? [whenTrue ?? {}, whenFalse ?? {}] : [whenTrue, whenFalse];
  if (isFields(left) && isFields(right)) {
    const names = Object.keys({ ...left, ...right });
    return Object.fromEntries(names.map((name) => [name, either(test, left[name], right[name], name)]));
  }
  return newToken('any', 'a policy from pickPolicy', { from: 'choice', cases: [[test, left]], otherwise: right }).text;
}
