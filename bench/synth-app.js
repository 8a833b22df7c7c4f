// Usage: node synth-app.js plain|annotated|addDependency|library|delivery flat|chain|diamonds COUNT OUTDIR
// Every variant writes the same resources, and `annotated` also the annotations that `delivery` adds.
// This is JavaScript so that no compiler is measured with it.
const { ApiObject, App, Chart } = require('cdk8s');

const [variant, shape, count, outdir] = process.argv.slice(2);
const lib = variant === 'library' || variant === 'delivery' ? require('..') : undefined;
const app = new App({ outdir });
if (variant === 'delivery') {
  lib.Delivery.argoCd(app);
}

const CHARTS = shape === 'flat' ? 100 : 1;
// A built-in kind with a list of references to its own kind, so that every shape is made of edges the rules really follow.
const KIND = { apiVersion: 'route53.aws.m.upbound.io/v1beta1', kind: 'HealthCheck' };
const charts = Array.from(
  { length: CHARTS },
  (_, index) => new Chart(app, `team-${index}`, { namespace: `team-${index}` }),
);
const shared = new Chart(app, 'shared');
const config = lib
  ? new lib.AwsProviderConfig(shared, 'prod', {
      scope: lib.ProviderConfigScope.CLUSTER,
      credentials: lib.AwsCredentials.irsa(),
    })
  : new ApiObject(shared, 'prod', {
      apiVersion: 'aws.m.upbound.io/v1beta1',
      kind: 'ClusterProviderConfig',
      metadata: { name: 'prod' },
      spec: { credentials: { source: 'IRSA' } },
    });

/** In a chain each resource refers to the one before; in diamonds, to both of the layer before. */
function predecessors(index, made) {
  if (shape === 'chain') {
    return made.slice(-1);
  }
  const layerStart = index - (index % 2);
  return shape === 'diamonds' ? made.slice(Math.max(layerStart - 2, 0), layerStart) : [];
}

const WAVES =
  variant === 'annotated'
    ? {
        'argocd.argoproj.io/sync-options': 'SkipDryRunOnMissingResource=true',
        'argocd.argoproj.io/sync-wave': '-100',
        'cdk8s-crossplane/delivery': 'argo-cd',
      }
    : undefined;

const made = [];
for (let index = 0; index < Number(count); index++) {
  const [chart, name, before] = [charts[index % CHARTS], `check-${index}`, predecessors(index, made)];
  const forProvider = {
    type: 'HTTPS',
    fqdn: `service-${index}.example.com`,
    port: 443,
    tags: { team: chart.namespace, tier: 'private', costCenter: '4711' },
    childHealthchecksRefs: before.length ? before.map((other) => (lib ? other : { name: other.name })) : undefined,
  };
  made.push(
    lib
      ? new lib.ManagedResource(chart, name, { ...KIND, providerConfig: config, forProvider })
      : plain(chart, name, forProvider, before),
  );
}
app.synth();

function plain(chart, name, forProvider, before) {
  const object = new ApiObject(chart, name, {
    ...KIND,
    metadata: { name, annotations: WAVES, labels: { 'cdk8s-crossplane/provider-config': 'prod' } },
    spec: { forProvider, providerConfigRef: { kind: 'ClusterProviderConfig', name: 'prod' } },
  });
  if (variant === 'addDependency') {
    object.addDependency(config, ...before);
  }
  return object;
}
