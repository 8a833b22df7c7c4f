import type { IConstruct } from 'constructs';
import type { FieldNode } from './api/field-node';
import { TEXT_REMAINS, tokensIn } from './tokens';
import { Mistake } from '../synth/mistake';
import { Synthesis } from '../synth/synthesis';

const watched = new WeakSet<Synthesis>();

/** Has each synth fail on a token in an object that is delivered as it is, where nothing would fill it in. */
export function refuseStrayTokens(scope: IConstruct): void {
  const synthesis = Synthesis.of(scope);
  if (watched.has(synthesis)) {
    return;
  }
  watched.add(synthesis);
  synthesis.onModel((model, output) => {
    for (const object of model.objects.filter(({ declared }) => declared)) {
      const text = JSON.stringify(object.manifest);
      const [token] = tokensIn(text);
      if (token || TEXT_REMAINS.test(text)) {
        throw new Mistake(
          output.apiObjectOf(object),
          `this ${object.kind} uses ${token?.label ?? 'a token'} outside a Composition, where nothing would fill it in`,
          'create the object in the Composition, or give it a fixed value',
        );
      }
    }
  });
}

/** A token that reaches no manifest was probably tested or compared by code, which cannot see the composite's value. */
export function warnOfLostTokens(spec: FieldNode): void {
  const synthesis = Synthesis.of(spec.api);
  const visit = ({ usage, path, children, item }: FieldNode): void => {
    if (usage.isTaken && !usage.isRead) {
      synthesis.warn(
        `CompositeApi at ${spec.api.node.path}: the value of ${path} is read, but no resource uses it. It is a ` +
          'token, so an if in your code gives every composite the same answer: use when, or pick on a condition',
      );
    }
    [...children.values(), ...(item ? [item] : [])].forEach(visit);
  };
  synthesis.onModel(() => visit(spec));
}
