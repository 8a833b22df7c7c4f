"""Says the same as app.ts."""
import sys

import cdk8s_crossplane as xp
import cdk8s_plus_28 as kplus
import jsii
from cdk8s import ApiObjectMetadata, App, Chart, JsonPatch


@jsii.implements(xp.IRule)
class BucketOwner:
    runs = 0

    @property
    def id(self):
        return "bucket-owner"

    @property
    def severity(self):
        return xp.Severity.ERROR

    def check(self, context):
        self.runs += 1
        for bucket in context.objects:
            if bucket.kind != "Bucket" or "tags" in bucket.manifest["spec"]["forProvider"]:
                continue
            config = next(each for each in context.needs(bucket) if each.kind == "ProviderConfig")
            message = f"bucket {bucket.name} in account {config.name} has no owner"
            context.report(objects=[bucket], message=message, fix="add the tag owner", outcome=xp.Outcome.LEAKED)


engine, variant, outdir = sys.argv[1:]
app = App(outdir=outdir)
getattr(xp.Delivery, engine.replace("-", "_"))(app)
xp.Guardrails(Chart(app, "guardrails"), "guardrails")
rule = BucketOwner()
xp.Checks.of(app).add_rule(rule)

chart = Chart(app, "orders", namespace="orders")
login = kplus.Secret(chart, "aws-login", metadata=ApiObjectMetadata(name="aws-login"))
prod = xp.AwsProviderConfig(
    chart,
    "prod",
    credentials=xp.AwsCredentials.from_secret(login, "ini"),
    assume_role_chain=[xp.AwsAssumeRole(role_arn="arn:aws:iam::123456789012:role/orders")],
)
xp.Defaults.of(chart).apply(provider_configs=[prod])


def aws(id, service, kind, for_provider, **options):
    api_version = f"{service}.aws.m.upbound.io/v1beta1"
    for_provider = {"region": "eu-west-1", **for_provider}
    return xp.ManagedResource(chart, id, api_version=api_version, kind=kind, for_provider=for_provider, **options)


vpc = aws("shared", "ec2", "VPC", {}, external_name="vpc-0a1b2c", management_policy=xp.ManagementPolicy.observe_only())
subnet = aws("private", "ec2", "Subnet", {"cidrBlock": "10.0.0.0/24", "vpcIdRef": vpc})
subnet.add_json_patch(JsonPatch.add("/spec/forProvider/mapPublicIpOnLaunch", False))
group = aws("database", "rds", "SubnetGroup", {"subnetIdRefs": [xp.ResourceReference.to(subnet, resolve=xp.ResolvePolicy.ALWAYS)]})
database = aws(
    "orders",
    "rds",
    "Instance",
    {
        "instanceClass": "db.t4g.micro",
        "allocatedStorage": 20,
        "dbSubnetGroupNameRef": group,
        "passwordSecretRef": xp.SecretKeyReference(secret=xp.Secrets.from_name("db-login"), key="password"),
    },
    management_policy=xp.ManagementPolicy.from_actions([xp.ManagementAction.ALL], orphan=True),
)
database.uses(group)
xp.Usage(chart, "subnet-in-use", of=subnet, by=group)
permissions = xp.ManagementPermissions(create=xp.CreatePermission.REQUIRED, update=True, delete=False)
receipts = aws("receipts", "s3", "Bucket", {"tags": {"owner": "orders"}}, management_policy=xp.ManagementPolicy.from_permissions(permissions))
receipts.protect("seven years of receipts")

access = aws("access", "eks", "ClusterAuth", {"clusterName": "orders"}, write_connection_secret_to_ref=xp.ConnectionSecretOptions(name="kubeconfig"))
credentials = xp.KubernetesCredentials.from_secret(access.connection_secret)
xp.HelmRelease(
    chart,
    "ingress",
    provider_config=xp.HelmProviderConfig(chart, "helm", credentials=credentials),
    chart=xp.HelmChartSource(repository="https://charts.example.com", name="ingress", version="1.2.3"),
    values={"replicas": 2, "ports": [80, 443]},
)
xp.KubernetesObject(
    chart,
    "settings",
    provider_config=xp.KubernetesProviderConfig(chart, "kubernetes", credentials=credentials),
    manifest=kplus.ConfigMap(chart, "settings-map", metadata=ApiObjectMetadata(name="settings"), data={"tier": "gold"}),
)

api = xp.CompositeApi(chart, "archive", group="platform.acme.io", kind="Archive")
region, days = api.spec.text("region", immutable=True), api.spec.integer("days", default_value=30)
enabled, shelves = api.spec.flag("enabled", default_value=True), api.spec.text_list("shelves")
on_aws = xp.Composition(api, "aws")
each = on_aws.when(enabled).for_each(shelves)
bucket_kind = {"api_version": "s3.aws.m.upbound.io/v1beta1", "kind": "Bucket"}
index = xp.ManagedResource(on_aws, "index", **bucket_kind, for_provider={"region": region.value, "tags": {"owner": "orders"}})
xp.ManagedResource(
    each,
    "shelf",
    **bucket_kind,
    management_policy=days.is_greater_than(7).pick_policy(xp.ManagementPolicy.full(orphan=True), xp.ManagementPolicy.full()),
    for_provider={"region": region.value, "tags": {"owner": f"{each.item} for {days.value} days", "index": index.observed("arn")}},
)
on_aws.publish(api.status.text("arn"), index.observed("arn"))
values = {"region": "eu-west-1", "shelves": ["tax"]}
api.create(chart, "papers", values)
shelf = api.render(values, {"index": {"status": {"atProvider": {"arn": "arn:index"}}}})[0]
print(shelf["spec"]["forProvider"]["tags"]["owner"])

for team in range(20):
    kplus.ConfigMap(Chart(app, f"team-{team}", namespace=f"team-{team}"), "notes")

if variant == "faulty":
    aws("scratch", "s3", "Bucket", {}, external_name="receipts")
    for finding in xp.Checks.of(chart).findings():
        if finding.severity == xp.Severity.ERROR:
            print(finding.rule, finding.objects[0].construct_path)
app.synth()
print(f"the rule ran {rule.runs} times")
