import { labelOf } from './observed-composite';
import { lineOfField } from './places';
import { ComposedOrigin } from '../../model/composed';
import { COMPOSITE_LABEL, ENTRY_ANNOTATION } from '../../model/keys';
import { FieldPath, Fields, fieldsOf, Manifest, Origin, scalarText, textOf } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { CLAIM_LABELS } from '../../model/views/owners';
import { Composition, Step } from '../composition';
import { unknownValue } from '../unknown';

/** What Crossplane adds to the resources of one composite. */
export class Owner {
  private readonly labels: Fields;
  private readonly references: readonly Fields[];
  private readonly prefix: string;
  private readonly label: string;

  /**
   * @param observed the composite as functions see it
   * @param namespace the namespace that a namespaced composite forces on its resources
   */
  constructor(
    composite: ModelObject,
    observed: Fields,
    public readonly namespace: string | undefined,
  ) {
    const { name, uid, labels } = fieldsOf(observed.metadata);
    const inherited = Object.entries(fieldsOf(labels)).filter(([key]) =>
      [COMPOSITE_LABEL, ...CLAIM_LABELS].includes(key),
    );
    const { apiVersion, kind } = observed;
    this.labels = Object.fromEntries(inherited);
    this.references = [{ apiVersion, kind, name, uid, controller: true, blockOwnerDeletion: true }];
    this.prefix = `${this.labels[COMPOSITE_LABEL]}-`;
    this.label = labelOf(composite);
  }

  /** @param existing the object that the entry has in the cluster already, whose name and namespace stay */
  public complete(entry: string, resource: Fields, existing?: ModelObject): Manifest {
    const { name, generateName, namespace, labels, annotations, ...rest } = fieldsOf(resource.metadata);
    const written = textOf(scalarText(name));
    const prefix = existing ? existing.metadata.generateName : written ? undefined : (generateName ?? this.prefix);
    const place = existing?.metadata.namespace ?? this.namespace ?? namespace;
    const { status: _status, ...manifest } = resource;
    const metadata = {
      ...rest,
      name: existing?.name ?? written ?? generatedName(String(prefix), `${this.label}.${entry}`),
      ...(prefix !== undefined && { generateName: prefix }),
      ...(place !== undefined && { namespace: place }),
      labels: labels ? { ...fieldsOf(labels), ...this.labels } : this.labels,
      annotations: { ...fieldsOf(annotations), [ENTRY_ANNOTATION]: entry },
      ownerReferences: this.references,
    };
    return { ...manifest, apiVersion: String(resource.apiVersion), kind: String(resource.kind), metadata };
  }
}

/** The rest of a generated name comes from the composite's UID, which only the cluster knows. */
export function generatedName(prefix: string, label: string): string {
  return `${prefix}${unknownValue(label)}`;
}

const linesByComposition = new WeakMap<Composition, Map<string, number | undefined>>();

/** The origin of a rendered resource: the unit of its composite, and the place in its Composition. */
export class EntryOrigin implements Origin {
  public readonly file?: string;
  public readonly constructPath?: string;
  public readonly unit: Origin['unit'];

  constructor(
    public readonly composed: ComposedOrigin,
    private readonly composition: Composition,
    public readonly step: Step | undefined,
  ) {
    ({ file: this.file, constructPath: this.constructPath } = composition.object.origin);
    this.unit = composed.composite.origin.unit;
  }

  public get line(): number | undefined {
    return this.lineOf([]);
  }

  /** Finding a line reads the file again, and a thousand composites ask for the same one. */
  public lineOf(path: FieldPath): number | undefined {
    const lines = linesByComposition.get(this.composition) ?? new Map<string, number | undefined>();
    linesByComposition.set(this.composition, lines);
    const key = [this.composed.entry, ...path].join('\0');
    if (!lines.has(key)) {
      lines.set(
        key,
        lineOfField(this.composition, this.step, this.composed.entry, path) ?? this.composition.object.origin.line,
      );
    }
    return lines.get(key);
  }
}
