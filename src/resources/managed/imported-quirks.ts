import type { ManagedResource } from './managed-resource';
import type { IManagedResource, Referable } from './references';
import { restoreWireNames, wirePathOf } from './wire-names';
import type { GroupKind, KindFacts } from '../../catalog/facts';
import { ANY_KEY, type ImportedKindData } from '../../catalog/imported-kind-data';
import { formatPath } from '../../model/manifest';
import { ACTIONS, allows, formatActions } from '../../model/views/policies';
import type { CrossplaneObject } from '../crossplane-object';
import type { KindQuirks } from '../kind-quirks';
import { misuse } from '../misuse';
import type { Json, Path } from '../render';

/**
 * Applies what the importer recorded about a kind to one object. It works at render time, which covers Lazy values too.
 */
export class ImportedQuirks implements KindQuirks {
  public constructor(
    private readonly object: CrossplaneObject,
    private readonly props: Json,
    private readonly data: ImportedKindData,
    private readonly facts: KindFacts,
  ) {}

  public body(usual: Json): Json {
    const { topLevel, localSecrets } = this.data;
    if (localSecrets) {
      return { spec: this.props.spec ?? {} };
    }
    return topLevel ? { ...usual, ...Object.fromEntries(topLevel.map((name) => [name, this.props[name]])) } : usual;
  }

  public complete(manifest: Json): void {
    const { wireNames, parameterless, policyless } = this.data;
    if (parameterless && this.props.forProvider === undefined) {
      delete (manifest.spec as Json).forProvider;
    }
    if (policyless) {
      dropPolicies(this.object as ManagedResource, manifest.spec as Json);
    }
    if (wireNames) {
      restoreWireNames(this.object, manifest, wireNames);
    }
  }

  /** Repeats the compiler's check at run time, for Python and for code that is run without type checking. */
  public checkReference(resource: Referable, path: Path): void {
    if (!this.facts.references.length) {
      return;
    }
    const [, block, ...below] = wirePathOf(path, this.data.wireNames ?? {});
    if (block !== 'forProvider' && block !== 'initProvider') {
      return;
    }
    const field = below.join('.');
    const target = this.facts.references.find((reference) => reference.path === field)?.target;
    if (!target || isOfKind(resource, target)) {
      return;
    }
    throw misuse(
      this.object,
      `${formatPath(path)} is given ${resource.kind} "${resource.name}" of ${resource.apiGroup}, ` +
        `but the provider would look for a ${target.kind} of that name in ${target.group}: pass one of that kind`,
    );
  }

  public isLocalSecret(path: Path): boolean {
    const names = path.filter((step) => typeof step === 'string');
    return (this.data.localSecrets ?? [])
      .map((field) => field.split('.'))
      .some(
        (steps) => steps.length === names.length && steps.every((step, at) => step === ANY_KEY || step === names[at]),
      );
  }
}

/**
 * A kind that predates management policies is always under the provider's full control. Only `deletionPolicy` can keep
 * its external resource.
 */
function dropPolicies(resource: ManagedResource, spec: Json): void {
  const policy = resource.managementPolicy;
  if (!policy) {
    return;
  }
  const isMet = ACTIONS.every(
    (action) => allows(policy._actions, action) || (action === 'Delete' && spec.deletionPolicy === 'Orphan'),
  );
  if (!isMet) {
    throw misuse(
      resource,
      `this kind has no managementPolicies, so ${formatActions(policy._actions)} would be dropped ` +
        'and the provider would take full control: ' +
        'upgrade the provider and import it again, or give this resource ManagementPolicy.full()',
    );
  }
  delete spec.managementPolicies;
}

export function isOfKind(resource: IManagedResource, { group, kind }: GroupKind): boolean {
  return resource.apiGroup === group && resource.kind === kind;
}
