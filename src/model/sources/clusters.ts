import { loreOf } from '../../catalog/lore/kind-lore';
import { groupBy } from '../collections/multimap';
import { textOf } from '../manifest';
import { ModelObject } from '../model-object';
import { Managed } from '../views/managed';

export type ClusterFinder = (fetcher: Managed) => ModelObject | undefined;

/**
 * For a resource that only fetches a cluster's credentials, finds the cluster that it names by its name in the cloud.
 */
export function clusterFinder(resources: readonly Managed[]): ClusterFinder {
  const addressOf = ({ object, forProvider }: Managed, kind: string, name: string): string =>
    `${object.group}/${kind}/${forProvider.region}/${name}`;
  let byAddress: ReadonlyMap<string, Managed[]> | undefined;

  return (fetcher) => {
    const cluster = loreOf(fetcher.object).fetchesCredentialsOf;
    const name = cluster && textOf(fetcher.forProvider[cluster.parameter]);
    if (!name) {
      return undefined;
    }
    byAddress ??= groupBy(resources, (each) =>
      addressOf(each, each.object.kind, each.externalName ?? each.object.name),
    );
    const matches = byAddress.get(addressOf(fetcher, cluster.kind, name)) ?? [];
    const nearest =
      matches.length > 1 ? matches.filter(({ object }) => object.namespace === fetcher.object.namespace) : matches;
    return nearest.length === 1 ? nearest[0].object : undefined;
  };
}
