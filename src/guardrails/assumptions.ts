import { IConstruct } from 'constructs';
import { readsFromAnotherNamespace } from './discovery';
import { ASSUME_GUARDRAILS_ANNOTATION, Guard, GUARDS, MUST_CREATE_LABEL } from '../model/keys';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { ownSettings, settingAt } from '../resources/settings';
import { Output, Synthesis } from '../synth/synthesis';

const annotating = new WeakSet<Synthesis>();

/** Records that these guards cover everything under the scope. The innermost scope decides. */
export function assume(scope: IConstruct, guards: readonly Guard[]): void {
  ownSettings(scope).assumedGuards = guards;
  const synthesis = Synthesis.of(scope);
  if (!annotating.has(synthesis)) {
    synthesis.onModel(annotate);
  }
  annotating.add(synthesis);
}

/** Writes the assumption into the YAML, so that the command line reaches the same verdict as synth. */
function annotate(model: Model, output: Output): void {
  const usages = model.usages.filter(({ needsNamespaceGuard }) => needsNamespaceGuard).map(({ object }) => object);
  for (const object of [...model.objects.filter(canRelyOnGuards), ...usages]) {
    const assumed = settingAt(output.apiObjectOf(object), 'assumedGuards') ?? [];
    // Guardrails in another app cannot know that this config reads a Secret from another namespace, so they have no
    // binding for it.
    const isOutOfReach = object.role === 'config' && readsFromAnotherNamespace(object);
    const written =
      object
        .annotation(ASSUME_GUARDRAILS_ANNOTATION)
        ?.split(',')
        .map((entry) => entry.trim()) ?? [];
    const guards = GUARDS.filter(
      (guard) => written.includes(guard) || (assumed.includes(guard) && !(isOutOfReach && guard === 'credentials')),
    );
    if (assumed.length > 0 && guards.length > 0) {
      output.annotate(object, ASSUME_GUARDRAILS_ANNOTATION, guards.join(','));
    }
  }
}

function canRelyOnGuards(object: ModelObject): boolean {
  return object.role === 'namespace' || object.role === 'config' || object.label(MUST_CREATE_LABEL) === 'true';
}
