import { Move } from './move';
import { Reshaped } from './reshape';
import { ownFinalizersOf } from './twins';
import { formatPath, textOf } from '../model/manifest';
import { ModelObject } from '../model/model-object';
import { Managed } from '../model/views/managed';
import { listed } from '../rules/wording';

/** Says which fields the twin's schema has no place for. Losing a Secret's namespace means reading another Secret. */
export function reportDropped(move: Move, object: ModelObject, { dropped }: Reshaped): void {
  for (const { path, block } of dropped) {
    const [name, namespace] = [textOf(block.name), textOf(block.namespace)];
    if (path.at(-1) === 'namespace' && name && namespace) {
      reportSource(move, object, formatPath(path.slice(0, -1)), { name, namespace });
    } else {
      move.toDo.add(
        `${object} has ${formatPath(path)}, which the namespaced kind lacks, so it is left out: ` +
          'look for a field that replaces it',
      );
    }
  }
}

function reportSource(
  move: Move,
  reader: ModelObject,
  field: string,
  source: { name: string; namespace: string },
): void {
  const { name, namespace } = source;
  const kind = /configMap\w*$/i.test(field) ? 'ConfigMap' : 'Secret';
  move.addSource(kind, name, namespace);
  if ((kind === 'Secret' ? move.namespaceOfSecret(name, namespace) : namespace) === move.namespace) {
    return;
  }
  const namesake = { group: '', kind, namespace: move.namespace, name };
  const remedy =
    (move.model.index.find(namesake) ?? move.model.live?.copyOf(namesake))
      ? `make sure that the ${kind} ${move.namespace}/${name}, which exists already, has the same values`
      : `put a copy in ${move.namespace}`;
  move.toDo.add(
    `${reader} reads ${namespace}/${name} in ${field}, but its twin can only read from its own namespace: ` +
      `before the first step, ${remedy}`,
  );
}

/** Says what else is different for the twin, or is lost with the legacy object. */
export function reportChanges(move: Move, resource: Managed): void {
  const { object, mustCreate, deletionPolicy, actions } = resource;
  reportConnectionSecret(move, resource);
  reportGeneratedSecret(move, resource);
  if (mustCreate) {
    move.toDo.add(`${object} has mustCreate, which is left out of its twin because the twin has to adopt`);
  }
  if (deletionPolicy === 'Orphan' && actions?.includes('Delete')) {
    move.toDo.add(`${object} has both deletionPolicy: Orphan and the policy Delete; its twin does not delete`);
  }
  const finalizers = ownFinalizersOf(object);
  if (finalizers.length) {
    move.toDo.add(
      `${object} does not finish deleting while it has the finalizer ${listed(finalizers)}: ` +
        'if no controller takes that off, do so after the step that removes the object',
    );
  }
}

function reportConnectionSecret(move: Move, { object, connectionSecret }: Managed): void {
  if (!connectionSecret) {
    return;
  }
  move.addSource('Secret', connectionSecret.name, connectionSecret.namespace ?? move.namespace);
  const place =
    connectionSecret.namespace === move.namespace
      ? 'its twin writes it anew a moment later'
      : `its twin writes ${move.namespace}/${connectionSecret.name}, so point the readers there`;
  move.toDo.add(
    `${connectionSecret} is deleted with ${object}, and ${place}. ` +
      'Save a copy first: a key that the cloud gives only at creation, such as a password, does not come back',
  );
}

/** The provider makes the resource the owner of a Secret that it generates, and generates another if that is missing. */
function reportGeneratedSecret(move: Move, { object, forProvider, secrets }: Managed): void {
  const toggle = Object.keys(forProvider).find(
    (field) => field.startsWith('autoGenerate') && forProvider[field] === true,
  );
  if (!toggle) {
    return;
  }
  const suffix = `${toggle.replace('autoGenerate', '')}SecretRef`.toLowerCase();
  for (const { secret } of secrets.filter(({ path }) => String(path.at(-1)).toLowerCase().endsWith(suffix))) {
    move.toDo.add(
      `${object} has ${toggle}, so ${secret} may be deleted with it, and its twin would then set a new value in the ` +
        'cloud: before the first step, remove metadata.ownerReferences from that Secret and from any copy',
    );
  }
}
