import { splitApiVersion } from '../../catalog/groups';
import { fieldNamesOf, fieldOf, isMapping, mappingOf, Schema } from '../../catalog/schema';
import { remarksOf } from '../../model/composed';
import { FieldPath, fieldsOf, formatPath, hasPlaceholder, valueAt } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { isXrd, readXrd } from '../../render/composite/definition';
import { Composition, ListedEntry, splitFieldPath } from '../../render/composition';
import { Rule, Violation } from '../rule';
import { KnownVersions, knownVersionsOf, restingOn } from '../schema/known-versions';
import { likelyMeant, listed } from '../wording';

/** One end of a patch: the schema of the whole object, and what to call its owner. */
interface End {
  readonly schema?: Schema;
  readonly owner: string;
  readonly xrd?: ModelObject;
  /** Where the schema of a composed resource comes from. */
  readonly known?: KnownVersions;
}

export const patchFieldUnknown: Rule = {
  id: 'patch-field-unknown',
  severity: 'warning',
  summary: 'A patch that reads or writes a field which the schema lacks has no effect.',
  *check(model) {
    const xrds = model
      .withRole('definition')
      .filter((object) => isXrd(object) && !model.index.repeats.has(object))
      .map(readXrd);
    for (const composition of model.withRole('composition').map(Composition.of)) {
      const { type } = composition;
      const {
        xrd,
        specSchema: spec,
        statusSchema: status,
      } = xrds.find(({ group, kind }) => group === type.group && kind === type.kind) ?? {};
      const composite = { schema: spec && { properties: { spec, status } }, owner: String(xrd), xrd };
      for (const entry of composition.entries) {
        yield* ofPatches(model, composition.object, entry, composite);
      }
    }
    for (const { rendering, fields } of remarksOf(model, 'status-dropped')) {
      const composition = Composition.of(rendering.composition as ModelObject);
      const patched = composition.entries.flatMap(({ patches }) =>
        patches.flatMap(({ target, to }) => (target === 'composite' && to) || []),
      );
      const others = fields.filter((field) => !patched.some((path) => path.startsWith(field)));
      if (others.length) {
        yield {
          objects: [composition.object, rendering.composite],
          field: ['spec', 'pipeline'],
          outcome: 'ignored',
          message:
            `${composition.object} writes ${listed(others)} of ${rendering.composite}, ` +
            'which its XRD does not declare, so that is never stored',
          fix: 'declare the field under status in the XRD',
        };
      }
    }
  },
};

function* ofPatches(model: Model, composition: ModelObject, entry: ListedEntry, composite: End): Iterable<Violation> {
  const { apiVersion, kind } = fieldsOf(entry.written.base);
  const { group, version } = splitApiVersion(String(apiVersion));
  const known = knownVersionsOf(model, { group, kind: String(kind) });
  const schema = known?.versions.find(({ name }) => name === version)?.schema;
  const resource: End = { schema, owner: `${kind} ${version}`, known };
  const ends = { composite, resource, environment: { owner: 'the environment' } as End };
  for (const { field, source, from, target, to } of entry.patches) {
    // What a patch writes to a resource is judged on the rendered resource, like any other field.
    const uses = [
      ...from.map((path) => ({ path, end: ends[source], verb: 'reads', effect: 'the patch is always skipped' })),
      ...(target === 'composite' && to
        ? [{ path: to, end: composite, verb: 'writes', effect: 'the value is never stored' }]
        : []),
    ];
    for (const { path, end, verb, effect } of uses) {
      const missing = end.schema && !hasPlaceholder(path) ? firstUnknown(end.schema, splitFieldPath(path)) : undefined;
      if (missing) {
        const meant = likelyMeant(String(missing.path.at(-1)), missing.known);
        yield restingOn(end.known ?? { certain: true }, {
          objects: [composition, ...(end.xrd ? [end.xrd] : [])],
          field,
          outcome: 'ignored',
          message:
            `a patch of ${composition} ${verb} ${path}, but ${end.owner} has no ${formatPath(missing.path)}, ` +
            `so ${effect}`,
          fix: meant
            ? `did you mean ${meant}?`
            : `correct the path${end.xrd ? ', or declare the field in the XRD' : ''}`,
        });
      }
    }
  }
}

/** The first step of a path below `spec` or `status` that the schema rules out, and the fields that it has there. */
function firstUnknown(root: Schema, path: FieldPath): { path: FieldPath; known: string[] } | undefined {
  if (!isMapping(valueAt(root, 'properties', path[0])) || !['spec', 'status'].includes(String(path[0]))) {
    return undefined;
  }
  let schema = root;
  for (const [depth, step] of path.entries()) {
    const next = schema.items ?? fieldOf(schema, String(step)) ?? schema.additionalProperties;
    if (!next) {
      return schema['x-kubernetes-preserve-unknown-fields']
        ? undefined
        : { path: path.slice(0, depth + 1), known: fieldNamesOf(schema) };
    }
    if (next === true) {
      return undefined;
    }
    schema = mappingOf(next);
  }
  return undefined;
}
