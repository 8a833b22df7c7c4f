import { Yaml } from 'cdk8s';
import { loadAll } from 'js-yaml';
import { splitApiVersion } from '../../catalog/groups';
import { unescapeBraces } from '../../input/synthesized/helm-escapes';
import { DELIVERY_ANNOTATION, GUARD_LABEL, PROVIDER_CONFIG_LABEL } from '../../model/keys';
import { Fields, isFields, Manifest, textOf, valueAt } from '../../model/manifest';
import { keyOf } from '../../model/model-object';
import { sameValue } from '../../model/parameters/same-value';
import { yamlOf } from '../../model/yaml-text';
import { listItemsOf } from '../list-items';

/** Reads a file in the output folder for evidence of which app wrote it. */
export class Contents {
  private readonly text: string;
  private readonly documents: readonly unknown[];
  private readonly objects: readonly Fields[];

  constructor(written: string) {
    // Unescaping turns the comment that `Delivery.helm` adds into an empty one, which is removed here.
    this.text = unescapeBraces(written).text.replace(/^#\n/gm, '');
    this.documents = documentsOf(this.text);
    this.objects = this.documents
      .flatMap<unknown>((document) => listItemsOf(document as Manifest) ?? [document])
      .filter(isFields);
  }

  /** Whether the text is exactly what cdk8s or this library writes for its objects. A comment or an edit means a person changed it. */
  public get isAsCdk8sWrites(): boolean {
    const isWrittenBy = (write: (document: unknown) => string): boolean =>
      this.documents.map((each) => write(each)).join('---\n') === this.text;
    return this.objects.length > 0 && (isWrittenBy(yamlOf) || isWrittenBy((each) => Yaml.stringify(each)));
  }

  /** The Delivery that the objects were synthesized with, or `none`. Undefined if this library did not write them. */
  public get delivery(): string | undefined {
    const engines = new Set(this.objects.map((each) => metadataOf(each, 'annotations', DELIVERY_ANNOTATION)));
    if (!engines.has(undefined)) {
      return engines.size === 1 ? [...engines][0] : undefined;
    }
    const isLabelled = (object: Fields): boolean =>
      [PROVIDER_CONFIG_LABEL, GUARD_LABEL].some((label) => metadataOf(object, 'labels', label));
    return engines.size === 1 && this.objects.some(isLabelled) ? 'none' : undefined;
  }

  public get isEmpty(): boolean {
    return this.text.trim() === '';
  }

  public get firstObject(): Fields | undefined {
    return this.objects[0];
  }

  /** The objects that are applied to the cluster. kapp only reads its own configuration. */
  public get keys(): string[] {
    return this.objects.filter((each) => groupOf(each) !== 'kapp.k14s.io').map(identityOf);
  }

  /** Two apps may both declare a Namespace or a config, or observe one resource, but they never both manage one. */
  public get managedKeys(): string[] {
    const onlyObserves = (object: Fields): boolean =>
      sameValue(valueAt(object, 'spec', 'managementPolicies'), ['Observe']);
    return this.objects.filter((each) => valueAt(each, 'spec', 'forProvider') && !onlyObserves(each)).map(identityOf);
  }
}

function documentsOf(text: string): unknown[] {
  try {
    return loadAll(text);
  } catch {
    return [];
  }
}

function metadataOf(object: Fields, ...path: string[]): string | undefined {
  return textOf(valueAt(object, 'metadata', ...path));
}

function groupOf(object: Fields): string {
  return splitApiVersion(textOf(object.apiVersion) ?? '').group;
}

function identityOf(object: Fields): string {
  return keyOf({
    group: groupOf(object),
    kind: textOf(object.kind) ?? '',
    namespace: metadataOf(object, 'namespace'),
    name: metadataOf(object, 'name') ?? '',
  });
}
