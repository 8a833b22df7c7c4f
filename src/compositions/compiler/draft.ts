import { ApiObject } from 'cdk8s';
import { providerOf } from '../../catalog/groups';
import type { Manifest } from '../../model/manifest';
import { Model } from '../../model/model';
import { composerOf } from '../../resources/composing';
import { warnOfMissedDefaults } from '../../resources/configs/missed-defaults';
import { refreshComposedUsages } from '../../resources/usages/automatic-usages';
import { Mistake } from '../../synth/mistake';
import { Synthesis } from '../../synth/synthesis';
import type { Blueprint } from '../blueprint';

/** Does for the constructs of a Composition what a synth does for those of the app, before anything is written. */
export function completeDraft(blueprint: Blueprint): void {
  for (const construct of blueprint.scope.node.findAll()) {
    const [problem] = construct.node.validate();
    if (problem) {
      throw new Mistake(construct, problem, 'change the props of this construct');
    }
  }

  const composed = blueprint.objects;
  // A composed resource may live in a cluster or a database server that the app delivers, or use a Secret that it does.
  const looksOutside = composed.some(
    ({ apiGroup, kind }) => providerOf(apiGroup)?.hostedIn || /ProviderConfig$/.test(kind),
  );
  const delivered = looksOutside ? blueprint.scope.node.root.node.findAll().filter(ApiObject.isApiObject) : [];
  const objects = new Map<Manifest, ApiObject>(
    [...composed, ...delivered.filter(({ kind }) => kind !== 'Composition')].map((each) => [each.toJson(), each]),
  );
  const model = new Model(
    Array.from(objects, ([manifest, { node }]) => ({ manifest, origin: { constructPath: node.path } })),
  );
  const apiObjectOf = ({ manifest }: { manifest: Manifest }): ApiObject => objects.get(manifest)!;

  refreshComposedUsages(blueprint, model, { apiObjectOf });
  const resources = model.resources.filter(({ object }) => composerOf(apiObjectOf(object)) === blueprint);
  warnOfMissedDefaults(Synthesis.of(blueprint.api), resources, { apiObjectOf });
}
