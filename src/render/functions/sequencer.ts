import { createHash } from 'node:crypto';
import { matchesGoRegexp } from './go/regexp';
import { checkDuration, decodeInput, INPUT_HEADER, ObjectShape, oncePerInput, refuseInput } from './input-shape';
import { answeringThrownResults } from './results';
import { Fields, fieldsOf, valueAt } from '../../model/manifest';
import { ResourceState, State, WithheldResource } from '../function';
import { isUnknown, unknownResult } from '../unknown';

interface Input {
  readonly cacheTTL?: string;
  readonly enableDeletionSequencing?: boolean;
  readonly replayDeletion?: boolean;
  readonly usageVersion?: string;
  readonly resetCompositeReadiness?: boolean;
  readonly rules?: readonly {
    readonly condition?: string;
    readonly createOnly?: boolean;
    readonly deleteOnly?: boolean;
    readonly sequence?: readonly string[];
  }[];
}

const INPUT: ObjectShape = {
  ...INPUT_HEADER,
  cacheTTL: 'string',
  enableDeletionSequencing: 'boolean',
  replayDeletion: 'boolean',
  usageVersion: 'string',
  resetCompositeReadiness: 'boolean',
  rules: [{ condition: 'string', createOnly: 'boolean', deleteOnly: 'boolean', sequence: ['string'] }],
};
const LONGEST_NAME = 63;

const inputOf = oncePerInput((fields): Input => {
  const input = decodeInput<Input>(fields, INPUT);
  checkDuration(input.cacheTTL, 'cacheTTL');
  input.rules?.forEach((rule, index) => {
    if (rule.createOnly && rule.deleteOnly) {
      refuseInput(['rules', index], 'cannot have both createOnly and deleteOnly');
    }
  });
  return input;
});

/** function-sequencer: creates a resource only once those before it are ready, and can order deletion with Usages. */
export const sequencer = answeringThrownResults(({ input: fields, observed, desired, context }) => {
  const input = inputOf(fields);
  const resources = new Map(Object.entries(desired.resources));
  const usages: [string, ResourceState][] = [];
  const withheld = new Map<string, WithheldResource>();

  for (const [index, { condition, createOnly, deleteOnly, sequence = [] }] of (input.rules ?? []).entries()) {
    if (input.enableDeletionSequencing && !createOnly) {
      usages.push(...usagesOf(sequence, [...resources.keys()], observed, input));
    }
    // A condition only decides whether resources wait, and not which ones exist in the end.
    if (deleteOnly || condition) {
      continue;
    }
    for (const [position, pattern] of sequence.entries()) {
      const awaited = sequence.slice(0, position).find((earlier) => {
        const names = matching(earlier, [...resources.keys()]);
        return !names.length || names.some((name) => !resources.get(name)!.ready);
      });
      const waiting = awaited === undefined ? [] : matching(pattern, [...resources.keys()]);
      for (const name of waiting.filter((candidate) => !Object.hasOwn(observed.resources, candidate))) {
        withheld.set(name, {
          message: `"${name}" is not created until "${awaited}" is ready`,
          resource: name,
          path: ['rules', index, 'sequence', position],
          partial: resources.get(name)!.resource,
          failed: false,
        });
        resources.delete(name);
      }
    }
  }

  const composite =
    input.resetCompositeReadiness && withheld.size ? { ...desired.composite, ready: false } : desired.composite;
  return {
    status: 'done',
    desired: { composite, resources: Object.fromEntries([...resources, ...usages]) },
    context,
    withheld: Object.fromEntries(withheld),
  };
});

/** The names that an entry of a sequence matches. It must match a whole name, unless it has an anchor of its own. */
function matching(pattern: string, names: readonly string[]): string[] {
  if (/^[\w-]+$/.test(pattern)) {
    return names.filter((name) => name === pattern);
  }
  const anchored = pattern.startsWith('^') || pattern.endsWith('$') ? pattern : `^${pattern}$`;
  return names.filter((name) => matchesGoRegexp(anchored, name));
}

/** A Usage of each observed resource by each one that directly follows it in the sequence. */
function usagesOf(
  sequence: readonly string[],
  desiredNames: string[],
  observed: State,
  input: Input,
): [string, ResourceState][] {
  const resourceOf = (name: string): Fields => observed.resources[name].resource;
  const isUsage = (name: string): boolean => {
    const { apiVersion, kind } = resourceOf(name);
    return apiVersion === usageApiVersion(input) && (kind === 'Usage' || kind === 'ClusterUsage');
  };
  return sequence.slice(1).flatMap((pattern, previous) => {
    const users = matching(pattern, Object.keys(observed.resources)).filter((name) => !isUsage(name));
    const used = matching(sequence[previous], desiredNames).filter((name) => Object.hasOwn(observed.resources, name));
    return users.flatMap((by) =>
      used.map((of): [string, ResourceState] => [
        `${by}-${of}-usage`,
        { resource: usage(resourceOf(of), resourceOf(by), input), ready: true },
      ]),
    );
  });
}

function usageApiVersion({ usageVersion }: Input): string {
  return `${usageVersion === 'v1' ? 'apiextensions' : 'protection'}.crossplane.io/v1beta1`;
}

function usage(of: Fields, by: Fields, input: Input): Fields {
  const nameOf = (resource: Fields): unknown => valueAt(resource, 'metadata', 'name');
  const referenceTo = (resource: Fields): Fields => ({
    apiVersion: resource.apiVersion,
    kind: resource.kind,
    resourceRef: { name: nameOf(resource) },
  });
  const isLegacy = input.usageVersion === 'v1';
  const namespace = isLegacy ? undefined : fieldsOf(of.metadata).namespace;
  const name = usageName(`${by.kind}-${nameOf(by)}-${of.kind}-${nameOf(of)}`.toLowerCase());
  return {
    apiVersion: usageApiVersion(input),
    kind: isLegacy || namespace ? 'Usage' : 'ClusterUsage',
    metadata: namespace ? { name, namespace } : { name },
    spec: {
      by: referenceTo(by),
      of: referenceTo(of),
      reason: 'dependency',
      replayDeletion: input.replayDeletion ?? false,
    },
  };
}

function usageName(stem: string): string {
  if (isUnknown(stem)) {
    return `${unknownResult(stem)}-dependency`;
  }
  const suffix = `${createHash('sha256').update(stem).digest('hex').slice(0, 6)}-dependency`;
  const room = LONGEST_NAME - suffix.length - 1;
  return `${stem.length > room ? stem.slice(0, room).replace(/-$/, '') : stem}-${suffix}`;
}
