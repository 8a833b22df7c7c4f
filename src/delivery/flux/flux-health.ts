import { pushTo } from '../../model/collections/multimap';
import { isResource } from '../../model/is-resource';
import { LAYER_ANNOTATION } from '../../model/keys';
import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';

export interface FluxHealthCheck {
  readonly apiVersion: string;
  readonly kind: string;
  readonly current: string;
}

/** CEL that is true only if the condition is present and True. By default, Flux counts a missing one as ready. */
function conditionIsTrue(type: string): string {
  return `status.conditions.exists(c, c.type == '${type}' && c.status == 'True')`;
}

const SYNCED_NOW =
  "status.conditions.exists(c, c.type == 'Synced' && (c.status == 'True' || c.reason == 'ReconcilePaused')" +
  ' && (!has(c.observedGeneration) || c.observedGeneration == metadata.generation))';
const PAUSED = "status.conditions.exists(c, c.reason == 'ReconcilePaused')";

function expressionOf(object: ModelObject): string | undefined {
  if (isResource(object)) {
    return `${SYNCED_NOW} && (${conditionIsTrue('Ready')} || ${PAUSED})`;
  }
  if (object.group === 'pkg.crossplane.io' && object.spec.package) {
    return `${conditionIsTrue('Installed')} && ${conditionIsTrue('Healthy')}`;
  }
  return object.role === 'definition' && object.kind === 'CompositeResourceDefinition'
    ? conditionIsTrue('Established')
    : undefined;
}

/** For each layer, a health check for each kind that Flux would otherwise count as healthy too soon. */
export function healthChecksOf(model: Model): Map<string, FluxHealthCheck[]> {
  const byKind = new Map(model.objects.map((object) => [`${object.group}/${object.kind}`, object]));
  const byLayer = new Map<string, FluxHealthCheck[]>();
  for (const key of [...byKind.keys()].sort()) {
    const object = byKind.get(key) as ModelObject;
    const current = expressionOf(object);
    if (current) {
      pushTo(byLayer, object.annotation(LAYER_ANNOTATION) as string, {
        apiVersion: object.apiVersion,
        kind: object.kind,
        current,
      });
    }
  }
  return byLayer;
}
