import { hasPlaceholder, textOf } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { packageOf } from '../../model/views/packages';
import { Composition } from '../../render/composition';
import { functionNameFor } from '../../render/functions';
import { Rule } from '../rule';
import { likelyMeant } from '../wording';

const FUNCTION = { group: 'pkg.crossplane.io', kind: 'Function' };

export const functionNotInstalled: Rule = {
  id: 'function-not-installed',
  severity: 'warning',
  errorIf: 'with --live',
  summary: "A pipeline step must refer to a Function by the Function's `metadata.name`, not by its package name.",
  *check(model) {
    const functions = model
      .withRole('other')
      .filter(({ kind, group }) => kind === 'Function' && group === 'pkg.crossplane.io');
    const names = functions.map(({ name }) => name);
    // Without any Function in the input, they are all installed from elsewhere.
    const canTell = (functions.length > 0 && !names.some(hasPlaceholder)) || model.live?.showsAllOf(FUNCTION);
    for (const composition of canTell ? model.withRole('composition') : []) {
      for (const { name, functionName, field, written } of Composition.of(composition).steps) {
        if (!functionName || names.includes(functionName) || hasPlaceholder(functionName)) {
          continue;
        }
        if (model.live?.keptElsewhere({ ...FUNCTION, name: functionName })) {
          continue;
        }
        const isAbsent = model.live?.lacks({ ...FUNCTION, name: functionName });
        const needed = functionNameFor(written, []);
        const isMeant = (fn: ModelObject): boolean => {
          const image = textOf(packageOf(fn)?.name);
          return image !== undefined && (image === needed || functionName.endsWith(image));
        };
        const meant = functions.find(isMeant) ?? functions.find((fn) => fn.name === likelyMeant(functionName, names));
        const subject =
          `step ${JSON.stringify(name)} of ${composition} calls the Function ${functionName}, ` +
          'which is not in these manifests';
        yield {
          objects: [composition],
          field: [...field, 'functionRef', 'name'],
          severity: isAbsent ? 'error' : meant ? 'warning' : 'note',
          outcome: 'stuck',
          message: isAbsent
            ? `${subject} or in the cluster, so nothing is composed`
            : meant
              ? `${subject}; its package is installed as ${meant}, so unless another repository has the other name, ` +
                'nothing is composed'
              : `${subject}, so its name was not checked`,
          fix: meant
            ? `write functionRef: { name: ${meant.name} }`
            : isAbsent
              ? 'install the Function, or correct the name'
              : 'if it is installed from elsewhere, add that path to the input',
        };
      }
    }
  },
};
