import { GroupKind, KindFacts, ReferenceFacts } from '../../catalog/facts';
import { FieldPath, Fields, fieldsOf, isFields, listOf, textOf } from '../manifest';
import { ModelObject } from '../model-object';
import { ObjectIndex } from '../object-index';

/** One `...Ref`, one entry of a `...Refs`, or one `...Selector`. */
export interface Reference {
  readonly path: FieldPath;
  readonly form: 'name' | 'selector';
  /** The reference or selector as written. */
  readonly body: Fields;
  /** The object that holds it, beside the value field. */
  readonly parent: Fields;
  /** Undefined for a kind that is not in the catalogue. Its targets are then inferred from names. */
  readonly facts?: ReferenceFacts;
  /** The kind it points at: from the catalogue, or else the kind in the input that its field is named after. */
  readonly kind?: GroupKind;
  /** Where the provider looks. */
  readonly namespace?: string;
  /** For a name: its node, declared or not, if the kind is known. For a selector: every declared match. */
  readonly targets: readonly ModelObject[];
  /** Whether it has `matchControllerRef`, although its own object is not known to be composed. */
  readonly lacksController?: boolean;
}

/** A Secret that a managed resource reads. */
export interface SecretInput {
  readonly path: FieldPath;
  readonly secret: ModelObject;
  readonly key?: string;
}

/** A field that the catalogue knows as a reference or selector, with whatever was written in it. */
export interface Link {
  readonly path: FieldPath;
  readonly value: unknown;
  readonly facts: ReferenceFacts;
}

export interface Parameters {
  readonly links: readonly Link[];
  readonly references: readonly Reference[];
  readonly secrets: readonly SecretInput[];
}

/** Top-level parameters that hold the user's own data, whose keys mean nothing to the provider. */
const OPAQUE_PARAMETERS: ReadonlySet<string> = new Set(['manifest', 'values', 'tags', 'labels', 'varmap']);
const LINK_FIELD = /(Refs?|Selector)$/;
const SECRET_FIELD = /(^s|S)ecret(Key)?Refs?$/;

const factsByPath = new WeakMap<KindFacts, Map<string, ReferenceFacts>>();

/** A kind's references, under the dotted path of both their Ref and their Selector field. */
function referenceFactsOf(facts: KindFacts): ReadonlyMap<string, ReferenceFacts> {
  let byPath = factsByPath.get(facts);
  if (!byPath) {
    byPath = new Map(
      facts.references.flatMap((reference) => [
        [reference.path, reference],
        [reference.path.replace(/[^.]+$/, () => reference.selectorField), reference],
      ]),
    );
    factsByPath.set(facts, byPath);
  }
  return byPath;
}

/** Finds the references, selectors and Secret inputs of a managed resource, at any depth. */
export function readParameters(resource: ModelObject, index: ObjectIndex): Parameters {
  const links: Link[] = [];
  const references: Reference[] = [];
  const secrets: SecretInput[] = [];
  const pending: [unknown, FieldPath][] = [
    [resource.spec.initProvider, ['spec', 'initProvider']],
    [resource.spec.forProvider, ['spec', 'forProvider']],
  ];

  const readLink = (
    parent: Fields,
    field: string,
    body: Fields,
    path: FieldPath,
    facts: ReferenceFacts | undefined,
  ): void => {
    const namespace = textOf(body.namespace) ?? resource.namespace;
    const name = textOf(body.name);
    if (!facts && SECRET_FIELD.test(field)) {
      if (name) {
        secrets.push({
          path,
          key: textOf(body.key),
          secret: index.node({ group: '', kind: 'Secret', namespace, name }),
        });
      }
    } else if (
      field.endsWith('Selector') &&
      (facts || (!resource.facts && ('matchLabels' in body || 'matchControllerRef' in body)))
    ) {
      const kind = facts ? facts.target : inferKind(resource, field, index);
      const targets = kind ? index.selectFor(resource, kind, namespace, body) : [];
      const lacksController = body.matchControllerRef === true && !resource.composed;
      references.push({ path, form: 'selector', body, parent, facts, kind, namespace, targets, lacksController });
    } else if (name && (facts || (!resource.facts && !('key' in body)))) {
      const kind = facts ? facts.target : inferKind(resource, field, index);
      const targets = kind
        ? [index.node({ ...kind, namespace: resource.namespaced ? namespace : undefined, name })]
        : inferTarget(resource, namespace, name, index);
      references.push({ path, form: 'name', body, parent, facts, kind, namespace, targets });
    } else {
      pending.push([body, path]);
    }
  };

  for (let next = pending.pop(); next; next = pending.pop()) {
    const [value, path] = next;
    if (Array.isArray(value)) {
      value.forEach((item, position) => typeof item === 'object' && pending.push([item, [...path, position]]));
    }
    if (!isFields(value)) {
      continue;
    }
    for (const field in value) {
      const child = value[field];
      if (path.length === 2 && OPAQUE_PARAMETERS.has(field)) {
        continue;
      }
      if (!LINK_FIELD.test(field)) {
        if (typeof child === 'object') {
          pending.push([child, [...path, field]]);
        }
        continue;
      }
      const linkPath = [...path, field];
      const facts =
        resource.facts &&
        referenceFactsOf(resource.facts).get(
          linkPath
            .slice(2)
            .filter((step) => typeof step === 'string')
            .join('.'),
        );
      if (facts) {
        links.push({ path: linkPath, value: child, facts });
      }
      if (isFields(child)) {
        readLink(value, field, child, linkPath, facts);
      } else {
        listOf(child).forEach(
          (item, position) => isFields(item) && readLink(value, field, item, [...linkPath, position], facts),
        );
      }
    }
  }
  return { links, references, secrets };
}

/** Providers name such a field after its target: `zoneIdRef` and `zoneSelector` point at a Zone. */
function inferKind(resource: ModelObject, field: string, index: ObjectIndex): GroupKind | undefined {
  return index.siblingKind(
    resource.group,
    field.replace(/((Id|ID|Arn|ARN|Name)s?)?(Refs?|Selector)$/, '').toLowerCase(),
  );
}

/** If the target's kind is unknown, the target is the only other resource of the same provider with that name. */
function inferTarget(
  resource: ModelObject,
  namespace: string | undefined,
  name: string,
  index: ObjectIndex,
): ModelObject[] {
  const candidates = index
    .siblings(resource.group, name, resource.namespaced ? namespace : undefined)
    .slice(0, 3)
    .filter((other) => other !== resource);
  return candidates.length === 1 ? candidates : [];
}

/** Whether the value field beside the reference is filled, so that the provider never resolves it. */
export function isShadowed({ facts, parent, body }: Reference): boolean {
  const value = facts && parent[facts.valueField];
  const filled = Array.isArray(value) ? value.length > 0 : value !== undefined && value !== null && value !== '';
  return filled && fieldsOf(body.policy).resolve !== 'Always';
}

/** Whether this is a selector that the provider consults. A value or a reference beside it wins. */
export function isSelectorInUse(reference: Reference): boolean {
  const { form, facts, parent, path } = reference;
  if (form !== 'selector' || isShadowed(reference)) {
    return false;
  }
  if (facts) {
    return !parent[facts.path.slice(facts.path.lastIndexOf('.') + 1)];
  }
  return !['', 'Ref', 'Refs'].some((suffix) => parent[String(path.at(-1)).replace(/Selector$/, suffix)]);
}

/** The objects that a reference is certain to resolve to. Empty if a selector for one value matches several. */
export function resolvedTargets(reference: Reference): readonly ModelObject[] {
  if (reference.form === 'name') {
    return reference.targets;
  }
  const { facts, targets, lacksController } = reference;
  if (!isSelectorInUse(reference) || lacksController) {
    return [];
  }
  return facts?.many || targets.length === 1 ? targets : [];
}
