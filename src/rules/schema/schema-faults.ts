import { kindsInUse, KnownVersions } from './known-versions';
import { BrokenRule, brokenRules } from './validation/cel';
import { brokenCombinators } from './validation/combinators';
import { Departure, isWellFormed, walkManifest } from './validation/structure';
import { groupBy } from '../../model/collections/multimap';
import { FieldPath } from '../../model/manifest';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { incompleteCredentials } from '../configs/incomplete-credentials';
import { invalidSecretReference } from '../configs/invalid-secret-reference';
import { secretNamespaceIgnored } from '../configs/secret-namespace-ignored';
import { wrongCredentialsSource } from '../configs/wrong-credentials-source';
import { externalNameMisplaced } from '../identity/external-name-misplaced';
import { nonTextMetadata } from '../objects/non-text-metadata';
import { unqualifiedPackage } from '../objects/unqualified-package';
import { unsupportedField } from '../policies/unsupported-field';
import { invalidReference } from '../references/invalid-reference';
import { Rule } from '../rule';
import { invalidUsage } from '../usages/invalid-usage';

/** One way in which an object departs from its kind's schema. */
export type SchemaFault = { readonly object: ModelObject; readonly source: KnownVersions } & (
  Departure | ({ readonly type: 'rule' } & BrokenRule)
);

/** Fields of a managed resource's spec that have rules of their own, which need no CRD and give better advice. */
const JUDGED_ELSEWHERE: readonly unknown[] = ['managementPolicies', 'deletionPolicy', 'providerConfigRef'];

/** The rules that find some of the same faults as a built-in schema, and give better advice. */
const BETTER_ADVISED: readonly Rule[] = [
  externalNameMisplaced,
  incompleteCredentials,
  invalidReference,
  invalidSecretReference,
  invalidUsage,
  nonTextMetadata,
  secretNamespaceIgnored,
  unqualifiedPackage,
  unsupportedField,
  wrongCredentialsSource,
];

const faultsByModel = new WeakMap<Model, SchemaFault[]>();

/** The faults of one type. The objects are validated once, however many rules ask. */
export function schemaFaults<T extends SchemaFault['type']>(
  model: Model,
  type: T,
): Extract<SchemaFault, { type: T }>[] {
  if (!faultsByModel.has(model)) {
    faultsByModel.set(model, withoutExplained(model, [...validate(model)]));
  }
  return faultsByModel.get(model)!.filter((fault): fault is Extract<SchemaFault, { type: T }> => fault.type === type);
}

function* validate(model: Model): Iterable<SchemaFault> {
  for (const [source, objects] of kindsInUse(model)) {
    for (const object of objects) {
      const schema = source.versions.find(({ name }) => name === object.version)?.schema;
      // A sample's values are invented, and may break any pattern or rule.
      if (!schema || object.origin.sample || (source.release && isOfCrossplaneV1(object))) {
        continue;
      }
      const walk = walkManifest(schema, object.manifest);
      for (const departure of walk.departures) {
        if (!isJudgedElsewhere(object, departure.field)) {
          yield { ...departure, object, source };
        }
      }
      if (!source.release && isWellFormed(walk)) {
        yield* brokenCombinators(schema, object.manifest).map((broken) => ({
          ...broken,
          type: 'invalid' as const,
          object,
          source,
        }));
      }
      if (walk.sites.length && isWellFormed(walk) && !hasRulesOfItsOwn(object)) {
        yield* brokenRules(walk.sites, 'create').map((broken) => ({
          ...broken,
          type: 'rule' as const,
          object,
          source,
        }));
      }
    }
  }
}

/** A Composition in the format of Crossplane v1 is not validated: unsupported-field reports it once instead. */
function isOfCrossplaneV1({ role, spec }: ModelObject): boolean {
  return role === 'composition' && spec.resources !== undefined;
}

/** invalid-usage and unqualified-package say what these kinds' CEL rules do, without the cost of loading CEL. */
function hasRulesOfItsOwn({ role }: ModelObject): boolean {
  return role === 'usage' || role === 'provider';
}

function isJudgedElsewhere({ role }: ModelObject, field: FieldPath): boolean {
  return role === 'managed' && field[0] === 'spec' && JUDGED_ELSEWHERE.includes(field[1]);
}

/**
 * Leaves out the faults that another rule reports already. If that rule only warns while the schema proves the fault,
 * both are reported.
 */
function withoutExplained(model: Model, faults: SchemaFault[]): SchemaFault[] {
  if (!faults.length) {
    return faults;
  }
  const explanations = groupBy(
    BETTER_ADVISED.flatMap((rule) => [...rule.check(model)].map((violation) => ({ ...violation, rule }))),
    ({ objects }) => objects[0],
  );
  return faults.filter(
    ({ object, field, source, type }) =>
      !explanations.get(object)?.some(({ rule, field: explained, severity = rule.severity }) => {
        const applies = source.release || type === 'rule' || (rule === unsupportedField && type === 'unknown');
        const isGraveEnough = severity === 'error' || (severity === 'warning' && !source.certain);
        return applies && isGraveEnough && explained?.every((step, depth) => step === field[depth]);
      }),
  );
}
