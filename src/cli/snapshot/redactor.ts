import { CredentialFinder } from './credential-finder';
import { EXTERNAL_NAME_ANNOTATION } from '../../model/keys';
import { Fields, fieldsOf, isFields, listOf, Manifest, SourceDocument, valueAt } from '../../model/manifest';
import { hidesField, isCredential } from '../../model/parameters/secrecy';
import { HIDDEN, withoutSecrets } from '../render/secrets';

/** Annotations of Crossplane and of delivery engines. Any other on a Secret may repeat its values, as OpenShift's do. */
const PUBLIC_ANNOTATION = /^(cdk8s-crossplane|([\w.-]+\.)?(crossplane\.io|argoproj\.io|fluxcd\.io|helm\.sh))\//;
/** A Secret may well hold the name of a namespace or of a resource. That does not make the name a secret. */
const POINTER_FIELD = /^(name|namespace|key)$|Ref$/;
const IDENTITY_FIELDS = ['apiVersion', 'kind', 'metadata'];

/**
 * Takes Secrets' values out of a cluster's objects. Other commands compare and adopt what is left, so it hides no field
 * on a mere suspicion. Give it the Secrets first, so that it recognizes their values elsewhere.
 */
export class Redactor {
  private readonly finder = new CredentialFinder();

  public redact(manifest: Manifest): unknown {
    if (manifest.kind === 'Secret') {
      this.finder.learn(fieldsOf(manifest.data));
    }
    const references = listOf(valueAt(manifest, 'spec', 'references'));
    const copiesSecret = references.some((each) => valueAt(each, 'patchesFrom', 'kind') === 'Secret');
    return withoutSecrets(this.walk(manifest, false, copiesSecret));
  }

  /** `suspect` says that a field above has a telling name, such as `credentials`. */
  private walk(value: unknown, suspect: boolean, copiesSecret: boolean): unknown {
    if (typeof value === 'string') {
      return this.finder.hasCredential(value) || (suspect && this.finder.isValueOfSecret(value)) ? HIDDEN : value;
    }
    if (!isFields(value)) {
      return Array.isArray(value) ? value.map((item) => this.walk(item, suspect, copiesSecret)) : value;
    }
    const entries = Object.entries(value).map(([field, child]): [string, unknown] => {
      if (field === 'metadata' && 'kind' in value && isFields(child)) {
        return [field, this.plainMetadata(child, value.kind === 'Secret')];
      }
      if (typeof child === 'string' && ['name', 'namespace'].includes(field)) {
        return [field, child];
      }
      if (typeof child === 'string' && field === 'message' && 'status' in value) {
        return [field, this.finder.masked(child)];
      }
      // An Object that patches from a Secret may have put its value anywhere in the manifest that it wraps.
      if (field === 'manifest' && copiesSecret && isFields(child)) {
        const identity = hiddenExcept(child, (name) => IDENTITY_FIELDS.includes(name));
        return [field, this.walk(identity, suspect, false)];
      }
      if (isCredential(value, field)) {
        return [field, HIDDEN];
      }
      const isSuspect = !POINTER_FIELD.test(field) && (suspect || hidesField(value, field));
      return [field, this.walk(child, isSuspect, copiesSecret)];
    });
    return Object.fromEntries(entries);
  }

  /** Without `managedFields`, which is often the larger part of an object and of no use to us. */
  private plainMetadata(metadata: Fields, ofSecret: boolean): Fields {
    const kept = Object.fromEntries(Object.entries(metadata).filter(([field]) => field !== 'managedFields'));
    const { annotations } = metadata;
    if (isFields(annotations)) {
      const isHarmless = (key: string): boolean =>
        key === EXTERNAL_NAME_ANNOTATION || !this.finder.hasCredential(String(annotations[key]));
      kept.annotations = hiddenExcept(annotations, (key) => (ofSecret ? PUBLIC_ANNOTATION.test(key) : isHarmless(key)));
    }
    return kept;
  }
}

/** The output of kubectl has Secrets' values. Take them out before anything could copy or print one. */
export function redacted(documents: readonly SourceDocument[]): SourceDocument[] {
  const redactor = new Redactor();
  const rank = ({ manifest }: SourceDocument): number => Number(manifest.kind !== 'Secret');
  return [...documents]
    .sort((left, right) => rank(left) - rank(right))
    .map(({ manifest, origin }) => ({ manifest: redactor.redact(manifest) as Manifest, origin }));
}

function hiddenExcept(fields: Fields, isPublic: (field: string) => boolean): Fields {
  return Object.fromEntries(Object.entries(fields).map(([field, value]) => [field, isPublic(field) ? value : HIDDEN]));
}
