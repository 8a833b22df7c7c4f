import { Chart } from 'cdk8s';
import { Construct } from 'constructs';
import {
  AwsCredentials,
  AwsProviderConfig,
  DeploymentRuntimeConfig,
  Provider,
  ProviderConfigScope,
} from 'cdk8s-crossplane';

const REGISTRY = 'xpkg.crossplane.io/crossplane-contrib';

/** The provider packages, and the AWS account that they work in. */
export class Providers extends Chart {
  public readonly aws: AwsProviderConfig;

  public constructor(scope: Construct, id: string) {
    super(scope, id);
    const runtimeConfig = new DeploymentRuntimeConfig(this, 'aws-irsa', {
      serviceAccountAnnotations: { 'eks.amazonaws.com/role-arn': 'arn:aws:iam::123456789012:role/crossplane' },
    });
    for (const service of ['ec2', 'eks', 'iam', 'rds', 's3']) {
      new Provider(this, `provider-aws-${service}`, {
        package: `${REGISTRY}/provider-aws-${service}:v2.6.0`,
        runtimeConfig,
        activate: [`*.${service}.aws.m.upbound.io`],
      });
    }
    new Provider(this, 'provider-helm', {
      package: `${REGISTRY}/provider-helm:v1.4.0`,
      activate: ['*.helm.m.crossplane.io'],
    });

    this.aws = new AwsProviderConfig(this, 'prod', {
      scope: ProviderConfigScope.CLUSTER,
      credentials: AwsCredentials.irsa(),
    });
  }
}
