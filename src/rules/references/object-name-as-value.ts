import { textOf } from '../../model/manifest';
import { Rule } from '../rule';

export const objectNameAsValue: Rule = {
  id: 'object-name-as-value',
  severity: 'warning',
  summary:
    "A parameter is set to another object's name, which the cloud does not know. Use the `...Ref` field instead.",
  *check(model) {
    for (const { object, forProvider } of model.resources) {
      for (const { path, valueField, many, target: kind } of object.facts?.references ?? []) {
        const name = textOf(forProvider[valueField]);
        if (!name || !kind || many || path.includes('.')) {
          continue;
        }
        const namesake = model.index.find({ ...kind, namespace: object.namespace, name });
        const target = namesake && namesake !== object ? model.managed(namesake) : undefined;
        // Where the provider assigns ids, a field that takes a name may still be right.
        const takesId = /(Id|Arn)$/.test(valueField);
        if (
          !target ||
          (target.externalName ? target.externalName === name : !takesId || target.naming !== 'provider')
        ) {
          continue;
        }
        if (Object.values(target.forProvider).includes(name)) {
          continue;
        }
        yield {
          objects: [object, target.object],
          field: ['spec', 'forProvider', valueField],
          outcome: 'wrong-target',
          message:
            `${object} sets ${valueField} to the name of ${target.object}, which the cloud does not know it by, ` +
            'so it finds nothing or something else',
          fix: `replace it with ${path}: { name: ${name} }`,
        };
      }
    }
  },
};
