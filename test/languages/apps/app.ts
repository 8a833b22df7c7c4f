// Usage: app.ts ENGINE sound|faulty OUTDIR. The Python, Java and Go apps beside it say the same.
import { App, Chart, JsonPatch } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import * as xp from 'cdk8s-crossplane';

class BucketOwner implements xp.IRule {
  public readonly id = 'bucket-owner';
  public readonly severity = xp.Severity.ERROR;
  public runs = 0;

  public check(context: xp.IRuleContext): void {
    this.runs++;
    for (const bucket of context.objects.filter(({ kind }) => kind === 'Bucket')) {
      if (bucket.manifest.spec.forProvider.tags) {
        continue;
      }
      const config = context.needs(bucket).find(({ kind }) => kind === 'ProviderConfig')!;
      const message = `bucket ${bucket.name} in account ${config.name} has no owner`;
      context.report({ objects: [bucket], message, fix: 'add the tag owner', outcome: xp.Outcome.LEAKED });
    }
  }
}

const [engine, variant, outdir] = process.argv.slice(2);
const app = new App({ outdir });
const { argoCd, flux, kapp, helm, kubectl } = xp.Delivery;
({ 'argo-cd': argoCd, flux, kapp, helm, kubectl })[engine]!(app);
new xp.Guardrails(new Chart(app, 'guardrails'), 'guardrails');
const rule = new BucketOwner();
xp.Checks.of(app).addRule(rule);

const chart = new Chart(app, 'orders', { namespace: 'orders' });
const login = new kplus.Secret(chart, 'aws-login', { metadata: { name: 'aws-login' } });
const prod = new xp.AwsProviderConfig(chart, 'prod', {
  credentials: xp.AwsCredentials.fromSecret(login, 'ini'),
  assumeRoleChain: [{ roleArn: 'arn:aws:iam::123456789012:role/orders' }],
});
xp.Defaults.of(chart).apply({ providerConfigs: [prod] });

function aws(
  id: string,
  service: string,
  kind: string,
  forProvider: object,
  options: xp.ManagedResourceOptions = {},
): xp.ManagedResource {
  const apiVersion = `${service}.aws.m.upbound.io/v1beta1`;
  return new xp.ManagedResource(chart, id, {
    apiVersion,
    kind,
    forProvider: { region: 'eu-west-1', ...forProvider },
    ...options,
  });
}

const vpc = aws(
  'shared',
  'ec2',
  'VPC',
  {},
  { externalName: 'vpc-0a1b2c', managementPolicy: xp.ManagementPolicy.observeOnly() },
);
const subnet = aws('private', 'ec2', 'Subnet', { cidrBlock: '10.0.0.0/24', vpcIdRef: vpc });
subnet.addJsonPatch(JsonPatch.add('/spec/forProvider/mapPublicIpOnLaunch', false));
const group = aws('database', 'rds', 'SubnetGroup', {
  subnetIdRefs: [xp.ResourceReference.to(subnet, { resolve: xp.ResolvePolicy.ALWAYS })],
});
const database = aws(
  'orders',
  'rds',
  'Instance',
  {
    instanceClass: 'db.t4g.micro',
    allocatedStorage: 20,
    dbSubnetGroupNameRef: group,
    passwordSecretRef: { secret: xp.Secrets.fromName('db-login'), key: 'password' },
  },
  { managementPolicy: xp.ManagementPolicy.fromActions([xp.ManagementAction.ALL], { orphan: true }) },
);
database.uses(group);
new xp.Usage(chart, 'subnet-in-use', { of: subnet, by: group });
const receipts = aws(
  'receipts',
  's3',
  'Bucket',
  { tags: { owner: 'orders' } },
  {
    managementPolicy: xp.ManagementPolicy.fromPermissions({
      create: xp.CreatePermission.REQUIRED,
      update: true,
      delete: false,
    }),
  },
);
receipts.protect('seven years of receipts');

const access = aws(
  'access',
  'eks',
  'ClusterAuth',
  { clusterName: 'orders' },
  { writeConnectionSecretToRef: { name: 'kubeconfig' } },
);
const credentials = xp.KubernetesCredentials.fromSecret(access.connectionSecret);
new xp.HelmRelease(chart, 'ingress', {
  providerConfig: new xp.HelmProviderConfig(chart, 'helm', { credentials }),
  chart: { repository: 'https://charts.example.com', name: 'ingress', version: '1.2.3' },
  values: { replicas: 2, ports: [80, 443] },
});
new xp.KubernetesObject(chart, 'settings', {
  providerConfig: new xp.KubernetesProviderConfig(chart, 'kubernetes', { credentials }),
  manifest: new kplus.ConfigMap(chart, 'settings-map', { metadata: { name: 'settings' }, data: { tier: 'gold' } }),
});

const api = new xp.CompositeApi(chart, 'archive', { group: 'platform.acme.io', kind: 'Archive' });
const [region, days] = [api.spec.text('region', { immutable: true }), api.spec.integer('days', { defaultValue: 30 })];
const [enabled, shelves] = [api.spec.flag('enabled', { defaultValue: true }), api.spec.textList('shelves')];
const onAws = new xp.Composition(api, 'aws');
const each = onAws.when(enabled).forEach(shelves);
const bucketKind = { apiVersion: 's3.aws.m.upbound.io/v1beta1', kind: 'Bucket' };
const index = new xp.ManagedResource(onAws, 'index', {
  ...bucketKind,
  forProvider: { region: region.value, tags: { owner: 'orders' } },
});
new xp.ManagedResource(each, 'shelf', {
  ...bucketKind,
  managementPolicy: days
    .isGreaterThan(7)
    .pickPolicy(xp.ManagementPolicy.full({ orphan: true }), xp.ManagementPolicy.full()),
  forProvider: {
    region: region.value,
    tags: { owner: `${each.item} for ${days.value} days`, index: index.observed('arn') },
  },
});
onAws.publish(api.status.text('arn'), index.observed('arn'));
const values = { region: 'eu-west-1', shelves: ['tax'] };
api.create(chart, 'papers', values);
const shelf = api.render(values, { index: { status: { atProvider: { arn: 'arn:index' } } } })[0];
console.log(shelf.spec.forProvider.tags.owner);

for (let team = 0; team < 20; team++) {
  new kplus.ConfigMap(new Chart(app, `team-${team}`, { namespace: `team-${team}` }), 'notes');
}

if (variant === 'faulty') {
  aws('scratch', 's3', 'Bucket', {}, { externalName: 'receipts' });
  for (const finding of xp.Checks.of(chart).findings()) {
    if (finding.severity === xp.Severity.ERROR) {
      console.log(finding.rule, finding.objects[0].constructPath);
    }
  }
}
app.synth();
console.log(`the rule ran ${rule.runs} times`);
