import * as kplus from 'cdk8s-plus-28';
import { Construct } from 'constructs';
import * as eks from './imports/eks.aws.m.upbound.io';
import * as iam from './imports/iam.aws.m.upbound.io';
import { Network } from './network';

export interface EksClusterProps {
  readonly region: string;
  readonly network: Network;
}

/** An EKS cluster with one node group, and a kubeconfig for it. */
export class EksCluster extends Construct {
  public readonly nodes: eks.NodeGroup;
  public readonly kubeconfig: kplus.ISecret;

  public constructor(scope: Construct, id: string, { region, network }: EksClusterProps) {
    super(scope, id);
    const cluster = new eks.Cluster(this, 'orders', {
      forProvider: {
        region,
        roleArnRef: this.role('orders-cluster', 'eks', ['AmazonEKSClusterPolicy']),
        vpcConfig: { subnetIdRefs: network.publicSubnets },
      },
    });
    this.nodes = new eks.NodeGroup(this, 'workers', {
      forProvider: {
        region,
        clusterNameRef: cluster,
        nodeRoleArnRef: this.role('orders-nodes', 'ec2', [
          'AmazonEKSWorkerNodePolicy',
          'AmazonEKS_CNI_Policy',
          'AmazonEC2ContainerRegistryReadOnly',
        ]),
        subnetIdRefs: network.publicSubnets,
        scalingConfig: { minSize: 2, desiredSize: 2, maxSize: 4 },
      },
    });
    this.kubeconfig = new eks.ClusterAuth(this, 'orders-auth', {
      forProvider: { region, clusterNameRef: cluster },
      writeConnectionSecretToRef: { name: 'orders-kubeconfig' },
    }).connectionSecret;
  }

  private role(name: string, service: string, policies: string[]): iam.Role {
    const trust = { Effect: 'Allow', Action: 'sts:AssumeRole', Principal: { Service: `${service}.amazonaws.com` } };
    const role = new iam.Role(this, name, {
      forProvider: { assumeRolePolicy: JSON.stringify({ Version: '2012-10-17', Statement: [trust] }) },
    });
    for (const policy of policies) {
      new iam.RolePolicyAttachment(this, `${name}-${policy}`, {
        forProvider: { roleRef: role, policyArn: `arn:aws:iam::aws:policy/${policy}` },
      });
    }
    return role;
  }
}
