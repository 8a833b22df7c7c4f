import io.github.cdk8scrossplane.*;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cdk8s.ApiObjectMetadata;
import org.cdk8s.App;
import org.cdk8s.Chart;
import org.cdk8s.JsonPatch;
import org.cdk8s.plus28.ConfigMap;
import org.cdk8s.plus28.Secret;

/** Says the same as app.ts. */
public class Main {
  public static class BucketOwner implements IRule {
    int runs;

    @Override
    public String getId() {
      return "bucket-owner";
    }

    @Override
    public Severity getSeverity() {
      return Severity.ERROR;
    }

    @Override
    public void check(IRuleContext context) {
      runs++;
      for (IRenderedObject bucket : context.getObjects()) {
        if (!bucket.getKind().equals("Bucket") || field(field(field(bucket.getManifest(), "spec"), "forProvider"), "tags") != null) continue;
        IRenderedObject config = context.needs(bucket).stream().filter(each -> each.getKind().equals("ProviderConfig")).findFirst().get();
        String message = "bucket " + bucket.getName() + " in account " + config.getName() + " has no owner";
        context.report(Violation.builder().objects(List.of(bucket)).message(message).fix("add the tag owner").outcome(Outcome.LEAKED).build());
      }
    }

    private static Object field(Object map, String key) {
      return ((Map<?, ?>) map).get(key);
    }
  }

  static ManagedResource.Builder aws(Chart chart, String id, String service, String kind, Map<String, Object> parameters) {
    Map<String, Object> forProvider = new HashMap<>(parameters);
    forProvider.put("region", "eu-west-1");
    return ManagedResource.Builder.create(chart, id).apiVersion(service + ".aws.m.upbound.io/v1beta1").kind(kind).forProvider(forProvider);
  }

  static ApiObjectMetadata named(String name) {
    return ApiObjectMetadata.builder().name(name).build();
  }

  static ManagedResource.Builder bucket(CompositionScope scope, String id, TextField region, Map<String, String> tags) {
    return ManagedResource.Builder.create(scope, id).apiVersion("s3.aws.m.upbound.io/v1beta1").kind("Bucket")
        .forProvider(Map.of("region", region.getValue(), "tags", tags));
  }

  static void defineArchives(Chart chart) {
    CompositeApi api = CompositeApi.Builder.create(chart, "archive").group("platform.acme.io").kind("Archive").build();
    TextField region = api.getSpec().text("region", TextFieldOptions.builder().immutable(true).build());
    NumberField days = api.getSpec().integer("days", NumberFieldOptions.builder().defaultValue(30).build());
    FlagField enabled = api.getSpec().flag("enabled", FlagFieldOptions.builder().defaultValue(true).build());
    Composition onAws = new Composition(api, "aws");
    LoopScope each = onAws.when(enabled).forEach(api.getSpec().textList("shelves"));
    ManagedResource index = bucket(onAws, "index", region, Map.of("owner", "orders")).build();
    ManagementPolicy kept = ManagementPolicy.full(ManagementPolicyOptions.builder().orphan(true).build());
    bucket(each, "shelf", region, Map.of("owner", each.getItem() + " for " + days.getValue() + " days", "index", index.observed("arn")))
        .managementPolicy(days.isGreaterThan(7).pickPolicy(kept, ManagementPolicy.full()))
        .build();
    onAws.publish(api.getStatus().text("arn"), index.observed("arn"));
    Map<String, Object> values = Map.of("region", "eu-west-1", "shelves", List.of("tax"));
    api.create(chart, "papers", values);
    Object shelf = api.render(values, Map.of("index", Map.of("status", Map.of("atProvider", Map.of("arn", "arn:index"))))).get(0);
    for (String field : List.of("spec", "forProvider", "tags", "owner")) {
      shelf = ((Map<?, ?>) shelf).get(field);
    }
    System.out.println(shelf);
  }

  public static void main(String[] args) {
    App app = App.Builder.create().outdir(args[2]).build();
    switch (args[0]) {
      case "argo-cd": Delivery.argoCd(app); break;
      case "flux": Delivery.flux(app); break;
      case "kapp": Delivery.kapp(app); break;
      case "helm": Delivery.helm(app); break;
      default: Delivery.kubectl(app);
    }
    new Guardrails(new Chart(app, "guardrails"), "guardrails");
    BucketOwner rule = new BucketOwner();
    Checks.of(app).addRule(rule);

    Chart chart = Chart.Builder.create(app, "orders").namespace("orders").build();
    Secret login = Secret.Builder.create(chart, "aws-login").metadata(named("aws-login")).build();
    AwsProviderConfig prod = AwsProviderConfig.Builder.create(chart, "prod")
        .credentials(AwsCredentials.fromSecret(login, "ini"))
        .assumeRoleChain(List.of(AwsAssumeRole.builder().roleArn("arn:aws:iam::123456789012:role/orders").build()))
        .build();
    Defaults.of(chart).apply(DefaultsOptions.builder().providerConfigs(List.of(prod)).build());

    ManagedResource vpc = aws(chart, "shared", "ec2", "VPC", Map.of())
        .externalName("vpc-0a1b2c").managementPolicy(ManagementPolicy.observeOnly()).build();
    ManagedResource subnet = aws(chart, "private", "ec2", "Subnet", Map.of("cidrBlock", "10.0.0.0/24", "vpcIdRef", vpc)).build();
    subnet.addJsonPatch(JsonPatch.add("/spec/forProvider/mapPublicIpOnLaunch", false));
    ResourceReference always = ResourceReference.to(subnet, ReferencePolicy.builder().resolve(ResolvePolicy.ALWAYS).build());
    ManagedResource group = aws(chart, "database", "rds", "SubnetGroup", Map.of("subnetIdRefs", List.of(always))).build();
    ManagedResource database = aws(chart, "orders", "rds", "Instance", Map.of(
            "instanceClass", "db.t4g.micro",
            "allocatedStorage", 20,
            "dbSubnetGroupNameRef", group,
            "passwordSecretRef", SecretKeyReference.builder().secret(Secrets.fromName("db-login")).key("password").build()))
        .managementPolicy(ManagementPolicy.fromActions(List.of(ManagementAction.ALL), ManagementPolicyOptions.builder().orphan(true).build()))
        .build();
    database.uses(group);
    Usage.Builder.create(chart, "subnet-in-use").of(subnet).by(group).build();
    ManagementPermissions permissions = ManagementPermissions.builder().create(CreatePermission.REQUIRED).update(true).delete(false).build();
    ManagedResource receipts = aws(chart, "receipts", "s3", "Bucket", Map.of("tags", Map.of("owner", "orders")))
        .managementPolicy(ManagementPolicy.fromPermissions(permissions)).build();
    receipts.protect("seven years of receipts");

    ManagedResource access = aws(chart, "access", "eks", "ClusterAuth", Map.of("clusterName", "orders"))
        .writeConnectionSecretToRef(ConnectionSecretOptions.builder().name("kubeconfig").build()).build();
    KubernetesCredentials credentials = KubernetesCredentials.fromSecret(access.getConnectionSecret());
    HelmRelease.Builder.create(chart, "ingress")
        .providerConfig(HelmProviderConfig.Builder.create(chart, "helm").credentials(credentials).build())
        .chart(HelmChartSource.builder().repository("https://charts.example.com").name("ingress").version("1.2.3").build())
        .values(Map.of("replicas", 2, "ports", List.of(80, 443)))
        .build();
    KubernetesObject.Builder.create(chart, "settings")
        .providerConfig(KubernetesProviderConfig.Builder.create(chart, "kubernetes").credentials(credentials).build())
        .manifest(ConfigMap.Builder.create(chart, "settings-map").metadata(named("settings")).data(Map.of("tier", "gold")).build())
        .build();
    defineArchives(chart);
    for (int team = 0; team < 20; team++) {
      new ConfigMap(Chart.Builder.create(app, "team-" + team).namespace("team-" + team).build(), "notes");
    }

    if (args[1].equals("faulty")) {
      aws(chart, "scratch", "s3", "Bucket", Map.of()).externalName("receipts").build();
      for (Finding finding : Checks.of(chart).findings()) {
        if (finding.getSeverity() == Severity.ERROR) System.out.println(finding.getRule() + " " + finding.getObjects().get(0).getConstructPath());
      }
    }
    app.synth();
    System.out.println("the rule ran " + rule.runs + " times");
  }
}
