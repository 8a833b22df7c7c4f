import { CreatePermission, ManagementAction, ManagementPolicy, ManagementPolicyOptions } from '../../../src/resources';
import { bucket, chartIn, legacyBucket } from '../helpers';

const { OBSERVE, CREATE, UPDATE, DELETE, LATE_INITIALIZE, ALL } = ManagementAction;

/** crossplane-runtime's table, written out apart from the one in src. */
const RUNTIME_TABLE = [
  ['*'],
  [],
  ['Observe'],
  ['Observe', 'Create'],
  ['Observe', 'Update'],
  ['Observe', 'Delete'],
  ['Observe', 'LateInitialize'],
  ['Observe', 'Create', 'Update'],
  ['Observe', 'Create', 'Delete'],
  ['Observe', 'Create', 'LateInitialize'],
  ['Observe', 'Update', 'LateInitialize'],
  ['Observe', 'Create', 'Update', 'Delete'],
  ['Observe', 'Create', 'Update', 'LateInitialize'],
  ['Observe', 'Create', 'Delete', 'LateInitialize'],
  ['Observe', 'Create', 'Update', 'Delete', 'LateInitialize'],
];
const NAMED = [OBSERVE, CREATE, UPDATE, DELETE, LATE_INITIALIZE];
const inTable = (list: string[]) => RUNTIME_TABLE.find((set) => [...set].sort().join() === [...list].sort().join());

const LISTS = Array.from({ length: 64 }, (_, bits) =>
  [...NAMED, ALL].filter((_action, index) => Math.floor(bits / 2 ** index) % 2),
);
const THREE_WAYS = [undefined, true, false];
const OPTIONS = THREE_WAYS.flatMap((mustCreate) =>
  THREE_WAYS.flatMap((orphan) => THREE_WAYS.map((lateInitialize) => ({ mustCreate, orphan, lateInitialize }))),
);

/** What should be written, or undefined if the request should be refused. */
function expectedActions(list: ManagementAction[], { mustCreate, orphan, lateInitialize }: ManagementPolicyOptions) {
  if (list.includes(ALL)) {
    if (list.length > 1) {
      return undefined;
    }
    if (!orphan && lateInitialize !== false) {
      return ['*'];
    }
    return NAMED.filter(
      (action) => !(action === DELETE && orphan) && !(action === LATE_INITIALIZE && lateInitialize === false),
    );
  }
  if ((mustCreate && !list.includes(CREATE)) || (orphan && list.includes(DELETE))) {
    return undefined;
  }
  if (lateInitialize === false && list.includes(LATE_INITIALIZE)) {
    return undefined;
  }
  return inTable([...new Set(lateInitialize ? [...list, LATE_INITIALIZE] : list)]);
}

describe('all 64 action lists', () => {
  test('exactly 15 pass without options', () => {
    const passing = LISTS.filter((list) => {
      try {
        return ManagementPolicy.fromActions(list);
      } catch {
        return false;
      }
    });
    expect(passing.map(String).sort()).toEqual(RUNTIME_TABLE.map(String).sort());
  });

  test.each(LISTS.map((list) => [list]))('%j with every option, in both generations', (list) => {
    const chart = chartIn('shop');
    OPTIONS.forEach((options, index) => {
      const expected = expectedActions(list, options);
      if (!expected) {
        expect(() => ManagementPolicy.fromActions(list, options)).toThrow(/^invalid management policy: /);
        return;
      }
      expect(inTable(expected)).toBeDefined();
      const managementPolicy = ManagementPolicy.fromActions([...list, ...list].reverse(), options);
      const modern = bucket(chart, `modern-${index}`, { managementPolicy }).toJson();
      const legacy = legacyBucket(chart, `legacy-${index}`, { managementPolicy }).toJson();
      expect(modern.spec).toStrictEqual({ forProvider: {}, managementPolicies: expected });
      expect(legacy.spec).toStrictEqual({
        forProvider: {},
        managementPolicies: expected,
        ...(options.orphan && { deletionPolicy: 'Orphan' }),
      });
      for (const { metadata } of [modern, legacy]) {
        expect(metadata.labels['cdk8s-crossplane/must-create']).toBe(options.mustCreate ? 'true' : undefined);
      }
    });
  });

  test.each(LISTS.filter((list) => !inTable(list)).map((list) => [list]))(
    '%j names a valid set, or passes with the override',
    (list) => {
      let message = '';
      try {
        ManagementPolicy.fromActions(list);
      } catch (error) {
        message = (error as Error).message;
      }
      const nearest = /nearest valid set is \[(.*?)\]/.exec(message)![1].replace(/"/g, '').split(', ');
      expect(inTable(nearest)).toBeDefined();

      const manifest = bucket(chartIn('shop'), 'b', {
        managementPolicy: ManagementPolicy.fromActions(list, { acceptedByProvider: true }),
      }).toJson();
      expect([...manifest.spec.managementPolicies].sort()).toEqual([...list].sort());
      expect(manifest.metadata.annotations['cdk8s-crossplane/accepted-policies']).toBe(
        manifest.spec.managementPolicies.join(),
      );
    },
  );
});

test.each([
  [ManagementPolicy.full(), ['*']],
  [ManagementPolicy.full({ orphan: true }), ['Observe', 'Create', 'Update', 'LateInitialize']],
  [ManagementPolicy.full({ lateInitialize: false }), ['Observe', 'Create', 'Update', 'Delete']],
  [ManagementPolicy.observeOnly(), ['Observe']],
  [ManagementPolicy.paused(), []],
  [ManagementPolicy.fromPermissions({}), ['Observe']],
  [ManagementPolicy.fromPermissions({ update: true }), ['Observe', 'Update']],
  [
    ManagementPolicy.fromPermissions({ create: CreatePermission.ALLOWED, delete: true }),
    ['Observe', 'Create', 'Delete', 'LateInitialize'],
  ],
  [
    ManagementPolicy.fromPermissions({ create: CreatePermission.ALLOWED, lateInitialize: false }),
    ['Observe', 'Create'],
  ],
  [
    ManagementPolicy.fromPermissions({ create: CreatePermission.ALLOWED }, { lateInitialize: false }),
    ['Observe', 'Create'],
  ],
])('factory %#', (policy, actions) => {
  expect(policy.actions).toEqual(actions);
});

test('a required create is mustCreate', () => {
  expect(ManagementPolicy.fromPermissions({ create: CreatePermission.REQUIRED }).mustCreate).toBe(true);
  expect(ManagementPolicy.fromPermissions({ create: CreatePermission.ALLOWED }).mustCreate).toBe(false);
});

test('a policy cannot be changed through its list', () => {
  const policy = ManagementPolicy.observeOnly();
  policy.actions.push(DELETE);
  expect(policy.actions).toEqual(['Observe']);
});

test.each<[() => unknown, string]>([
  [() => ManagementPolicy.fromActions([OBSERVE, UPDATE, DELETE]), 'providers reject [Observe, Update, Delete]'],
  [() => ManagementPolicy.fromActions([OBSERVE], { mustCreate: true }), 'mustCreate contradicts [Observe]'],
  [
    () => ManagementPolicy.fromActions([OBSERVE, DELETE], { orphan: true, acceptedByProvider: true }),
    'orphan contradicts [Observe, Delete]',
  ],
  [() => ManagementPolicy.fromActions([OBSERVE, 'Orphan' as any]), 'no released provider has the action "Orphan"'],
  [
    () => ManagementPolicy.fromActions([(ManagementAction as any).MUST_CREATE]),
    'no released provider has the action undefined',
  ],
  [() => ManagementPolicy.fromPermissions({ delete: true }, { orphan: true }), 'orphan contradicts'],
  [() => ManagementPolicy.fromPermissions({}, { mustCreate: true }), 'mustCreate contradicts'],
  [
    () => ManagementPolicy.fromPermissions({ create: CreatePermission.REQUIRED }, { mustCreate: false }),
    'create is required but mustCreate is false',
  ],
  [() => ManagementPolicy.fromPermissions({ lateInitialize: false }, { lateInitialize: true }), 'both false and true'],
  [
    () => ManagementPolicy.fromPermissions({ lateInitialize: true }, { lateInitialize: false }),
    'lateInitialize: false contradicts',
  ],
  [() => ManagementPolicy.fromPermissions({ create: true as any }), 'use CreatePermission.ALLOWED'],
  [() => ManagementPolicy.fromPermissions({ delete: 'false' as any }), 'delete is "false": use true or false'],
  [() => ManagementPolicy.full({ orphaned: true } as any), 'has no option "orphaned"'],
])('refusal %#', (build, message) => {
  expect(build).toThrow(message);
});
