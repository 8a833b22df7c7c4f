import { DatabaseApi } from './api';
import * as rds from '../aws/imports/rds.aws.m.upbound.io';
import * as s3 from '../aws/imports/s3.aws.m.upbound.io';
import { Composition, Secrets } from 'cdk8s-crossplane';

export function composeOnAws(api: DatabaseApi): Composition {
  const aws = new Composition(api, 'aws', { isDefault: true });
  const region = api.region.value;
  const instanceClass = api.tier.pick({ test: 'db.t4g.micro', production: 'db.r7g.large' });

  const primary = new rds.Instance(aws, 'primary', {
    managementPolicy: api.dataPolicy,
    writeConnectionSecretToRef: { name: `${aws.compositeName}-primary` },
    forProvider: {
      region,
      instanceClass,
      engine: 'postgres',
      allocatedStorage: api.storageGb.value,
      backupRetentionPeriod: 7,
      username: 'app',
      autoGeneratePassword: true,
      passwordSecretRef: { secret: Secrets.fromName(`${aws.compositeName}-password`), key: 'password' },
      skipFinalSnapshot: true,
    },
  });
  const replica = new rds.Instance(aws.when(api.replica), 'replica', {
    forProvider: { region, instanceClass, replicateSourceDb: primary.atProvider.arn, skipFinalSnapshot: true },
  });
  replica.uses(primary);
  new s3.Bucket(aws.forEach(api.dumps), 'dump', { managementPolicy: api.dataPolicy, forProvider: { region } });

  aws.publish(api.host, primary.atProvider.address);
  aws.publishConnectionDetail('host', primary.atProvider.address);
  aws.publishConnectionDetail('password', primary.connectionDetail('password'));
  return aws;
}
