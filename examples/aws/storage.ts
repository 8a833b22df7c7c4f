import { Construct } from 'constructs';
import * as ec2 from './imports/ec2.aws.m.upbound.io';
import * as rds from './imports/rds.aws.m.upbound.io';
import * as s3 from './imports/s3.aws.m.upbound.io';
import { Network } from './network';
import { ManagementPolicy } from 'cdk8s-crossplane';

export interface StorageProps {
  readonly region: string;
  readonly network: Network;
}

/** The data that must not be lost: a bucket of receipts and the orders database. */
export class Storage extends Construct {
  public constructor(scope: Construct, id: string, { region, network }: StorageProps) {
    super(scope, id);

    // Never take over an existing bucket of this name. If these manifests are deleted, keep the bucket, and keep it
    // private.
    const receipts = new s3.Bucket(this, 'receipts', {
      externalName: 'example-shop-receipts',
      managementPolicy: ManagementPolicy.full({ mustCreate: true, orphan: true }),
      forProvider: { region },
    });
    new s3.BucketPublicAccessBlock(this, 'receipts-private', {
      managementPolicy: ManagementPolicy.full({ orphan: true }),
      forProvider: {
        region,
        bucketRef: receipts,
        blockPublicAcls: true,
        blockPublicPolicy: true,
        ignorePublicAcls: true,
        restrictPublicBuckets: true,
      },
    });

    const firewall = new ec2.SecurityGroup(this, 'database', {
      forProvider: { region, vpcIdRef: network.vpc, description: 'orders database' },
    });
    new ec2.SecurityGroupIngressRule(this, 'database-from-vpc', {
      forProvider: {
        region,
        securityGroupIdRef: firewall,
        cidrIpv4: network.cidrBlock,
        ipProtocol: 'tcp',
        fromPort: 5432,
        toPort: 5432,
      },
    });
    const subnets = new rds.SubnetGroup(this, 'database-subnets', {
      forProvider: { region, subnetIdRefs: network.privateSubnets },
    });
    const database = new rds.Instance(this, 'orders', {
      forProvider: {
        region,
        identifier: 'orders',
        engine: 'postgres',
        instanceClass: 'db.t4g.medium',
        allocatedStorage: 50,
        storageEncrypted: true,
        username: 'orders',
        manageMasterUserPassword: true,
        finalSnapshotIdentifier: 'orders-final',
        dbSubnetGroupNameRef: subnets,
        vpcSecurityGroupIdRefs: [firewall],
      },
      writeConnectionSecretToRef: { name: 'orders-database' },
    });
    database.protect('it holds every order');
  }
}
