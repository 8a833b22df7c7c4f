import type { ApiObject } from 'cdk8s';
import type { Entries, Entry } from './entries';
import { EXTERNAL_NAME_ANNOTATION } from '../../model/keys';
import { fieldsOf, valueAt } from '../../model/manifest';
import type { ManagedResource } from '../../resources/managed/managed-resource';
import { Mistake } from '../../synth/mistake';
import type { FieldNode } from '../api/field-node';
import { fieldTestsIn } from '../implication';
import { tokensIn } from '../tokens';

/** Refuses an entry in a loop that would be the same object, or write the same Secret, for every item. */
export function checkItemsDiffer({ construct, manifest, loops }: Entry, entries: Entries): void {
  const { name, namespace, annotations } = fieldsOf(manifest.metadata);
  const { writeConnectionSecretToRef: secret, forProvider, providerConfigRef } = fieldsOf(manifest.spec);
  const { tags: _tags, labels: _labels, ...parameters } = fieldsOf(forProvider);
  const externalName = valueAt(annotations, EXTERNAL_NAME_ANNOTATION);
  const onlyObserves = (construct as ManagedResource).managementPolicy?._actions.join() === 'Observe';

  for (const list of loops) {
    const isShared = (...values: unknown[]): boolean => values[0] !== undefined && !readsItem(values, list, entries);
    const refuse = (prop: string, consequence: string): Mistake =>
      new Mistake(
        construct,
        `${prop} is the same for every item of ${list.path}, so ${consequence}`,
        `put the loop's item into ${prop}, or create the object outside forEach`,
      );
    if (isShared(name, namespace)) {
      throw refuse('metadata.name', 'all items would be one object, and removing any of them would delete it');
    }
    if (isShared(secret, namespace)) {
      throw refuse('writeConnectionSecretToRef', 'only one item could write that Secret');
    }
    if (!onlyObserves && isShared(externalName, parameters, providerConfigRef)) {
      throw refuse(
        'externalName',
        'all items would be one external resource, and removing any of them would delete it',
      );
    }
  }
}

/** Whether any token in the value depends on the item of this list. */
function readsItem(value: unknown, list: FieldNode, entries: Entries): boolean {
  const isInItem = (field: FieldNode): boolean => field !== list && field.lineage.includes(list);
  const isInLoop = (object: unknown): boolean =>
    entries.byObject.get(object as ApiObject)?.loops.includes(list) ?? false;
  return tokensIn(JSON.stringify(value)).some(({ source }) => {
    switch (source.from) {
      case 'field':
      case 'join':
        return isInItem(source.field);
      case 'text':
        return readsItem(source.text, list, entries);
      case 'name':
        return isInLoop(source.scope.node.tryFindChild(source.id));
      case 'status':
      case 'connection':
        return isInLoop(source.resource);
      case 'choice':
        return (
          source.cases.some(([test]) => fieldTestsIn(test).some(({ field }) => isInItem(field))) ||
          readsItem([source.otherwise, ...source.cases.map(([, each]) => each)], list, entries)
        );
      case 'composite':
        return false;
    }
  });
}
