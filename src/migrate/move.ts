import { Model } from '../model/model';
import { Identity, keyOf, ModelObject } from '../model/model-object';

/** An object of the namespaced API, or a Secret, that takes the place of one in the input. */
export interface Twin extends Identity {
  readonly apiVersion: string;
}

/** What the parts of one migration share. */
export class Move {
  /** What the user must do or check by hand, as sentences without a full stop. */
  public readonly toDo = new Set<string>();
  /** What stays on the legacy API, and why. */
  public readonly leftBehind = new Set<string>();
  /** For each Secret or ConfigMap that the twins use, such as `Secret login`, the namespaces that it is in today. */
  public readonly sources = new Map<string, Set<string>>();

  private readonly twins = new Map<string, Twin>();
  private readonly twinKeys = new Set<string>();

  /**
   * @param model the input and a snapshot's outsiders, without composed objects
   * @param namespace where the resources go
   */
  constructor(
    public readonly model: Model,
    public readonly namespace: string,
  ) {}

  public twinOf(object: ModelObject | undefined): Twin | undefined {
    return object && this.twins.get(object.key);
  }

  public setTwin(object: ModelObject, twin: Twin): void {
    this.twins.set(object.key, twin);
    this.twinKeys.add(keyOf(twin));
  }

  /** Whether the input has this object, or the migration adds it. */
  public isTaken(identity: Identity): boolean {
    return this.twinKeys.has(keyOf(identity)) || this.model.index.find(identity)?.isOutsider === false;
  }

  public addSource(kind: 'Secret' | 'ConfigMap', name: string, namespace: string): void {
    const what = `${kind} ${name}`;
    this.sources.set(what, (this.sources.get(what) ?? new Set<string>()).add(namespace));
  }

  /** The namespace that a Secret is in afterwards. A connection Secret moves with its resource. */
  public namespaceOfSecret(name: string, namespace: string): string {
    return this.twinOf(this.model.index.node({ group: '', kind: 'Secret', namespace, name }))?.namespace ?? namespace;
  }
}
