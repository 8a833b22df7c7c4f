import { isResource } from '../model/is-resource';
import { LAYER_ANNOTATION } from '../model/keys';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { pushTo } from '../model/multimap';

export interface FluxHealthCheck {
  readonly apiVersion: string;
  readonly kind: string;
  readonly current: string;
}

/** With `exists`, a missing condition is not ready. Flux's default takes a missing one for ready. */
function holds(type: string): string {
  return `status.conditions.exists(c, c.type == '${type}' && c.status == 'True')`;
}

const SYNCED_NOW =
  "status.conditions.exists(c, c.type == 'Synced' && (c.status == 'True' || c.reason == 'ReconcilePaused')" +
  ' && (!has(c.observedGeneration) || c.observedGeneration == metadata.generation))';
const PAUSED = "status.conditions.exists(c, c.reason == 'ReconcilePaused')";

function expressionOf(object: ModelObject): string | undefined {
  if (isResource(object)) {
    return `${SYNCED_NOW} && (${holds('Ready')} || ${PAUSED})`;
  }
  if (object.group === 'pkg.crossplane.io' && object.spec.package) {
    return `${holds('Installed')} && ${holds('Healthy')}`;
  }
  return object.role === 'definition' && object.kind === 'CompositeResourceDefinition'
    ? holds('Established')
    : undefined;
}

/** For each layer, one health check per kind that Flux would otherwise pass too soon. */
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
