import { ApiObject, App, Chart } from 'cdk8s';
import { PREFIX } from '../../model/keys';
import { FormatChanges } from '../../synth/output/writer';

const CHART_ID = 'kapp-config';

/** Annotations that pick a wait rule. kapp can match on a key but not on its value. */
export const WAIT_FOR = { ready: `${PREFIX}wait-for-ready`, admission: `${PREFIX}wait-for-admission` };

/**
 * A script is needed because kapp's own matchers are satisfied by any one condition, and Ready alone is not enough: a
 * resource that `mustCreate` refused is Ready but not Synced.
 */
const READY_AND_SYNCED = `def is_done(resource):
  conditions = {}
  if hasattr(resource, "status") and hasattr(resource.status, "conditions"):
    conditions = {condition.type: condition for condition in resource.status.conditions}
  end
  synced, ready = conditions.get("Synced"), conditions.get("Ready")
  if not synced or getattr(synced, "observedGeneration", resource.metadata.generation) != resource.metadata.generation:
    return {"done": False, "successful": False, "message": "waiting for the provider"}
  end
  done = synced.reason == "ReconcilePaused" or (synced.status == "True" and ready != None and ready.status == "True")
  return {"done": done, "successful": done, "message": getattr(synced, "message", synced.reason)}
end
`;

/** The API server takes about a second to enforce a policy, and reports nothing when it does. */
const ADMISSION_DELAY = `def is_done(resource):
  done = int(resource.currentTime) - int(resource.startTime) >= 3
  return {"done": done, "successful": done, "message": "letting the policy take effect"}
end
`;

/** Adds the wait rules. kapp reads this document and does not apply it. */
export function addKappConfig(app: App): FormatChanges {
  const byScript = (key: string, script: string): object => ({
    resourceMatchers: [{ hasAnnotationMatcher: { keys: [key] } }],
    ytt: { funcContractV1: { 'resource.star': script } },
  });
  const byCondition = (type: string, apiGroup: string, kinds: string[]): object => ({
    resourceMatchers: kinds.map((kind) => ({ apiGroupKindMatcher: { apiGroup, kind } })),
    conditionMatchers: [{ type, status: 'True', success: true }],
  });
  new ApiObject(new Chart(app, CHART_ID), 'config', {
    apiVersion: 'kapp.k14s.io/v1alpha1',
    kind: 'Config',
    metadata: { name: 'cdk8s-crossplane' },
    waitRules: [
      byScript(WAIT_FOR.ready, READY_AND_SYNCED),
      byScript(WAIT_FOR.admission, ADMISSION_DELAY),
      byCondition('Healthy', 'pkg.crossplane.io', ['Provider', 'Function', 'Configuration']),
      byCondition('Established', 'apiextensions.crossplane.io', ['CompositeResourceDefinition']),
    ],
  });
  return { addedCharts: [CHART_ID] };
}
