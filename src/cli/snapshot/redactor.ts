import { Fields, fieldsOf, isFields, listOf, Manifest, valueAt } from '../../model/manifest';
import { hidesField, isCredential } from '../../model/parameters/secrecy';
import { HIDDEN, withoutSecrets } from '../render/secrets';

/** Annotations of Crossplane and of delivery engines. Any other on a Secret may repeat its values, as OpenShift's do. */
const PUBLIC_ANNOTATION = /^(cdk8s-crossplane|([\w.-]+\.)?(crossplane\.io|argoproj\.io|fluxcd\.io|helm\.sh))\//;
/** A longer value, such as a Helm release, is not worth remembering: nobody pastes it into a field. */
const LONGEST_REMEMBERED = 20_000;
/** A Secret may well hold the name of a namespace or of a resource. That does not make the name a secret. */
const POINTER_FIELD = /^(name|namespace|key)$|Ref$/;
const IDENTITY_FIELDS = ['apiVersion', 'kind', 'metadata'];

/**
 * Takes Secrets' values out of a cluster's objects. Other commands compare and adopt what is left, so it hides no field
 * on a mere suspicion. Give it the Secrets first, so that it recognizes their values elsewhere.
 */
export class Redactor {
  private readonly secretValues = new Set<string>();

  public redact(manifest: Manifest): unknown {
    if (manifest.kind === 'Secret') {
      this.remember(fieldsOf(manifest.data));
    }
    const references = listOf(valueAt(manifest, 'spec', 'references'));
    const copiesSecret = references.some((each) => valueAt(each, 'patchesFrom', 'kind') === 'Secret');
    return withoutSecrets(this.walk(manifest, false, copiesSecret));
  }

  private remember(data: Fields): void {
    for (const encoded of Object.values(data)) {
      if (typeof encoded === 'string' && encoded && encoded.length <= LONGEST_REMEMBERED) {
        this.secretValues.add(encoded).add(Buffer.from(encoded, 'base64').toString().trim());
      }
    }
  }

  /** `suspect` says that a field above has a telling name, such as `credentials`. */
  private walk(value: unknown, suspect: boolean, copiesSecret: boolean): unknown {
    if (typeof value === 'string') {
      return suspect && value.trim() && this.secretValues.has(value.trim()) ? HIDDEN : value;
    }
    if (!isFields(value)) {
      return Array.isArray(value) ? value.map((item) => this.walk(item, suspect, copiesSecret)) : value;
    }
    const entries = Object.entries(value).map(([field, child]): [string, unknown] => {
      if (field === 'metadata' && 'kind' in value && isFields(child)) {
        return [field, plainMetadata(child, value.kind === 'Secret')];
      }
      // An Object that patches from a Secret may have put its value anywhere in the manifest that it wraps.
      if (field === 'manifest' && copiesSecret && isFields(child)) {
        return [
          field,
          this.walk(
            hiddenExcept(child, (name) => IDENTITY_FIELDS.includes(name)),
            suspect,
            false,
          ),
        ];
      }
      if (isCredential(value, field)) {
        return [field, HIDDEN];
      }
      const isSuspect = !POINTER_FIELD.test(field) && (suspect || hidesField(value, field));
      return [field, this.walk(child, isSuspect, copiesSecret)];
    });
    return Object.fromEntries(entries);
  }
}

/** Without `managedFields`, which is often the larger part of an object and of no use to us. */
function plainMetadata(metadata: Fields, ofSecret: boolean): Fields {
  const kept = Object.fromEntries(Object.entries(metadata).filter(([field]) => field !== 'managedFields'));
  if (ofSecret && isFields(metadata.annotations)) {
    kept.annotations = hiddenExcept(metadata.annotations, (key) => PUBLIC_ANNOTATION.test(key));
  }
  return kept;
}

function hiddenExcept(fields: Fields, isPublic: (field: string) => boolean): Fields {
  return Object.fromEntries(Object.entries(fields).map(([field, value]) => [field, isPublic(field) ? value : HIDDEN]));
}
