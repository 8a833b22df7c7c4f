// Says the same as app.ts.
package main

import (
	"fmt"
	"os"

	"github.com/aws/jsii-runtime-go"
	xp "github.com/cdk8s-crossplane/cdk8s-crossplane-go/cdk8scrossplane"
	"github.com/cdk8s-team/cdk8s-core-go/cdk8s/v2"
	kplus "github.com/cdk8s-team/cdk8s-plus-go/cdk8splus28/v2"
)

type fields = map[string]any

var text = jsii.String

type bucketOwner struct{ runs int }

func (*bucketOwner) Id() *string           { return text("bucket-owner") }
func (*bucketOwner) Severity() xp.Severity { return xp.Severity_ERROR }

func (rule *bucketOwner) Check(context xp.IRuleContext) {
	rule.runs++
	for _, bucket := range *context.Objects() {
		if *bucket.Kind() != "Bucket" || bucket.Manifest().(fields)["spec"].(fields)["forProvider"].(fields)["tags"] != nil {
			continue
		}
		for _, config := range *context.Needs(bucket) {
			if *config.Kind() == "ProviderConfig" {
				context.Report(&xp.Violation{
					Objects: &[]xp.IRenderedObject{bucket},
					Message: jsii.Sprintf("bucket %s in account %s has no owner", *bucket.Name(), *config.Name()),
					Fix:     text("add the tag owner"),
					Outcome: xp.Outcome_LEAKED,
				})
			}
		}
	}
}

func named(name string) *cdk8s.ApiObjectMetadata {
	return &cdk8s.ApiObjectMetadata{Name: &name}
}

func main() {
	defer jsii.Close()
	engine, variant, outdir := os.Args[1], os.Args[2], os.Args[3]
	app := cdk8s.NewApp(&cdk8s.AppProps{Outdir: &outdir})
	switch engine {
	case "argo-cd":
		xp.Delivery_ArgoCd(app)
	case "flux":
		xp.Delivery_Flux(app)
	case "kapp":
		xp.Delivery_Kapp(app)
	case "helm":
		xp.Delivery_Helm(app)
	default:
		xp.Delivery_Kubectl(app)
	}
	xp.NewGuardrails(cdk8s.NewChart(app, text("guardrails"), nil), text("guardrails"), nil)
	rule := &bucketOwner{}
	xp.Checks_Of(app).AddRule(rule)

	chart := cdk8s.NewChart(app, text("orders"), &cdk8s.ChartProps{Namespace: text("orders")})
	login := kplus.NewSecret(chart, text("aws-login"), &kplus.SecretProps{Metadata: named("aws-login")})
	prod := xp.NewAwsProviderConfig(chart, text("prod"), &xp.AwsProviderConfigProps{
		Credentials:     xp.AwsCredentials_FromSecret(login, text("ini")),
		AssumeRoleChain: &[]*xp.AwsAssumeRole{{RoleArn: text("arn:aws:iam::123456789012:role/orders")}},
	})
	xp.Defaults_Of(chart).Apply(&xp.DefaultsOptions{ProviderConfigs: &[]xp.IProviderConfig{prod}})

	aws := func(id, service, kind string, forProvider fields, props xp.ManagedResourceProps) xp.ManagedResource {
		forProvider["region"] = "eu-west-1"
		props.ApiVersion, props.Kind, props.ForProvider = text(service+".aws.m.upbound.io/v1beta1"), &kind, &forProvider
		return xp.NewManagedResource(chart, &id, &props)
	}

	vpc := aws("shared", "ec2", "VPC", fields{}, xp.ManagedResourceProps{
		ExternalName: text("vpc-0a1b2c"), ManagementPolicy: xp.ManagementPolicy_ObserveOnly(),
	})
	subnet := aws("private", "ec2", "Subnet", fields{"cidrBlock": "10.0.0.0/24", "vpcIdRef": vpc}, xp.ManagedResourceProps{})
	subnet.AddJsonPatch(cdk8s.JsonPatch_Add(text("/spec/forProvider/mapPublicIpOnLaunch"), false))
	always := xp.ResourceReference_To(subnet, &xp.ReferencePolicy{Resolve: xp.ResolvePolicy_ALWAYS})
	group := aws("database", "rds", "SubnetGroup", fields{"subnetIdRefs": []any{always}}, xp.ManagedResourceProps{})
	database := aws("orders", "rds", "Instance", fields{
		"instanceClass":        "db.t4g.micro",
		"allocatedStorage":     20,
		"dbSubnetGroupNameRef": group,
		"passwordSecretRef":    &xp.SecretKeyReference{Secret: xp.Secrets_FromName(text("db-login"), nil), Key: text("password")},
	}, xp.ManagedResourceProps{
		ManagementPolicy: xp.ManagementPolicy_FromActions(
			&[]xp.ManagementAction{xp.ManagementAction_ALL}, &xp.ManagementPolicyOptions{Orphan: jsii.Bool(true)}),
	})
	database.Uses(group)
	xp.NewUsage(chart, text("subnet-in-use"), &xp.UsageProps{Of: subnet, By: group})
	permissions := &xp.ManagementPermissions{Create: xp.CreatePermission_REQUIRED, Update: jsii.Bool(true), Delete: jsii.Bool(false)}
	receipts := aws("receipts", "s3", "Bucket", fields{"tags": fields{"owner": "orders"}}, xp.ManagedResourceProps{
		ManagementPolicy: xp.ManagementPolicy_FromPermissions(permissions, nil),
	})
	receipts.Protect(text("seven years of receipts"))

	access := aws("access", "eks", "ClusterAuth", fields{"clusterName": "orders"}, xp.ManagedResourceProps{
		WriteConnectionSecretToRef: &xp.ConnectionSecretOptions{Name: text("kubeconfig")},
	})
	config := &xp.KubernetesProviderConfigProps{Credentials: xp.KubernetesCredentials_FromSecret(access.ConnectionSecret(), nil)}
	xp.NewHelmRelease(chart, text("ingress"), &xp.HelmReleaseProps{
		ProviderConfig: xp.NewHelmProviderConfig(chart, text("helm"), config),
		Chart:          &xp.HelmChartSource{Repository: text("https://charts.example.com"), Name: text("ingress"), Version: text("1.2.3")},
		Values:         &fields{"replicas": 2, "ports": []int{80, 443}},
	})
	xp.NewKubernetesObject(chart, text("settings"), &xp.KubernetesObjectProps{
		ProviderConfig: xp.NewKubernetesProviderConfig(chart, text("kubernetes"), config),
		Manifest: kplus.NewConfigMap(chart, text("settings-map"), &kplus.ConfigMapProps{
			Metadata: named("settings"), Data: &map[string]*string{"tier": text("gold")},
		}),
	})
	defineArchives(chart)
	for team := range 20 {
		name := jsii.Sprintf("team-%d", team)
		kplus.NewConfigMap(cdk8s.NewChart(app, name, &cdk8s.ChartProps{Namespace: name}), text("notes"), nil)
	}

	if variant == "faulty" {
		aws("scratch", "s3", "Bucket", fields{}, xp.ManagedResourceProps{ExternalName: text("receipts")})
		for _, finding := range *xp.Checks_Of(chart).Findings() {
			if finding.Severity == xp.Severity_ERROR {
				fmt.Println(*finding.Rule, *(*finding.Objects)[0].ConstructPath)
			}
		}
	}
	app.Synth()
	fmt.Printf("the rule ran %d times\n", rule.runs)
}

func defineArchives(chart cdk8s.Chart) {
	api := xp.NewCompositeApi(chart, text("archive"), &xp.CompositeApiProps{Group: text("platform.acme.io"), Kind: text("Archive")})
	region := api.Spec().Text(text("region"), &xp.TextFieldOptions{Immutable: jsii.Bool(true)})
	days := api.Spec().Integer(text("days"), &xp.NumberFieldOptions{DefaultValue: jsii.Number(30)})
	enabled := api.Spec().Flag(text("enabled"), &xp.FlagFieldOptions{DefaultValue: jsii.Bool(true)})
	onAws := xp.NewComposition(api, text("aws"), nil)
	each := onAws.When(enabled).ForEach(api.Spec().TextList(text("shelves"), nil))
	bucket := func(tags fields, policy xp.ManagementPolicy) *xp.ManagedResourceProps {
		return &xp.ManagedResourceProps{
			ApiVersion: text("s3.aws.m.upbound.io/v1beta1"), Kind: text("Bucket"), ManagementPolicy: policy,
			ForProvider: &fields{"region": region.Value(), "tags": tags},
		}
	}
	index := xp.NewManagedResource(onAws, text("index"), bucket(fields{"owner": "orders"}, nil))
	kept := xp.ManagementPolicy_Full(&xp.ManagementPolicyOptions{Orphan: jsii.Bool(true)})
	xp.NewManagedResource(each, text("shelf"), bucket(
		fields{"owner": fmt.Sprintf("%s for %v days", *each.Item(), *days.Value()), "index": index.Observed(text("arn"))},
		days.IsGreaterThan(jsii.Number(7)).PickPolicy(kept, xp.ManagementPolicy_Full(nil))))
	onAws.Publish(api.Status().Text(text("arn"), nil), index.Observed(text("arn")))
	values := &fields{"region": "eu-west-1", "shelves": []string{"tax"}}
	api.Create(chart, text("papers"), values, nil)
	observed := &fields{"index": fields{"status": fields{"atProvider": fields{"arn": "arn:index"}}}}
	shelf := (*api.Render(values, observed, nil))[0]
	for _, field := range []string{"spec", "forProvider", "tags", "owner"} {
		shelf = shelf.(fields)[field]
	}
	fmt.Println(shelf)
}
