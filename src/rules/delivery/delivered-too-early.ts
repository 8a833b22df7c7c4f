import { groupBy } from '../../model/collections/multimap';
import { shareFile } from '../../model/engines/kubectl';
import { DELIVERY_ANNOTATION } from '../../model/keys';
import { ModelObject } from '../../model/model-object';
import { folderOf } from '../../model/sources/folders';
import { Rule } from '../rule';
import { listed } from '../wording';

export const deliveredTooEarly: Rule = {
  id: 'delivered-too-early',
  severity: 'warning',
  summary: 'Some engines apply resources before a Provider or Guardrails from the same run have taken effect.',
  *check(model) {
    const gated = groupBy(
      model.resources.filter(({ mustCreate }) => mustCreate).map(({ object }) => object),
      (resource) => {
        const gate = model.guards.mustCreateGate(resource);
        return typeof gate === 'object' &&
          !model.live?.copyOf(gate.binding) &&
          arriveTogether(gate.binding, resource, ['helm'])
          ? gate.binding
          : undefined;
      },
    );
    for (const [gate, resources] of gated) {
      yield {
        objects: [gate, ...resources],
        outcome: 'adopted',
        message:
          `${engineOf(gate)} does not wait for ${gate} to take effect, ` +
          `so a first install can let ${listed(resources)} adopt an existing resource`,
        fix:
          'install the Guardrails beforehand from an app of their own, ' +
          'and call Guardrails.assumeInstalled in this one',
      };
    }
    for (const source of [
      ...model.withRole('provider'),
      ...model.withRole('definition').filter(({ group }) => group !== 'apiextensions.k8s.io'),
    ]) {
      const early = model
        .neededBy(source)
        .filter(
          ({ kind, from }) =>
            ['provider', 'definition'].includes(kind) && arriveTogether(source, from, ['helm', 'kapp']),
        )
        .map(({ from }) => from);
      if (!early.length || model.live?.copyOf(source)) {
        continue;
      }
      yield {
        objects: [source, ...early],
        outcome: 'rejected',
        message:
          `${engineOf(source)} refuses a kind that the cluster does not serve yet, ` +
          `so a first install of ${source} along with ${listed(early)} fails`,
        fix: `install ${source} beforehand, from an app of its own`,
      };
    }
  },
};

function engineOf(object: ModelObject): string | undefined {
  return object.annotation(DELIVERY_ANNOTATION);
}

/**
 * Whether an engine applies both objects without waiting in between. The `impatient` engines never wait. Flux and
 * kubectl wait only between the files of their layers.
 */
function arriveTogether(first: ModelObject, second: ModelObject, impatient: readonly string[]): boolean {
  const engine = engineOf(first);
  if (!engine || engine !== engineOf(second) || folderOf(first) !== folderOf(second)) {
    return false;
  }
  return impatient.includes(engine) || (['flux', 'kubectl'].includes(engine) && shareFile(first, second));
}
