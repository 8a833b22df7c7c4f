import type { ApiObject } from 'cdk8s';
import { misuse } from './misuse';
import type { Json, Path } from './render';
import { formatPath } from '../model/manifest';

/** A reference to a Secret, for a field of the owner whose schema demands a namespace. */
export function qualifiedSecretRef(owner: ApiObject, name: string, namespace: string | undefined, path: Path): Json {
  if (namespace === undefined) {
    throw misuse(
      owner,
      `${formatPath(path)} needs the namespace of Secret "${name}", or the API server would refuse it: ` +
        'give the Secret or its chart a namespace, or use Secrets.fromName(name, { namespace })',
    );
  }
  return { name, namespace };
}
