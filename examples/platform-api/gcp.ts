import { DatabaseApi } from './api';
import * as sql from './imports/sql.gcp.m.upbound.io';
import * as storage from './imports/storage.gcp.m.upbound.io';
import { Composition, Secrets } from 'cdk8s-crossplane';

export function composeOnGcp(api: DatabaseApi): Composition {
  const gcp = new Composition(api, 'gcp');
  const common = { region: api.region.value, databaseVersion: 'POSTGRES_16', deletionProtection: false };
  const tier = api.tier.pick({ test: 'db-f1-micro', production: 'db-custom-2-7680' });

  const primary = new sql.DatabaseInstance(gcp, 'primary', {
    managementPolicy: api.dataPolicy,
    writeConnectionSecretToRef: { name: `${gcp.compositeName}-primary` },
    forProvider: {
      ...common,
      settings: { tier, edition: 'ENTERPRISE', diskSize: api.storageGb.value },
      // Unlike AWS, this provider makes up no password: the team creates this Secret.
      rootPasswordSecretRef: { secret: Secrets.fromName(`${gcp.compositeName}-password`), key: 'password' },
    },
  });
  const replica = new sql.DatabaseInstance(gcp.when(api.replica), 'replica', {
    forProvider: { ...common, settings: { tier, edition: 'ENTERPRISE' }, masterInstanceName: primary.name },
  });
  replica.uses(primary);
  new storage.Bucket(gcp.forEach(api.dumps), 'dump', {
    managementPolicy: api.dataPolicy,
    forProvider: { location: api.region.value },
  });

  gcp.publish(api.host, primary.atProvider.firstIpAddress);
  gcp.publishConnectionDetail('host', primary.atProvider.firstIpAddress);
  gcp.publishConnectionDetail('password', primary.connectionDetail('attribute.root_password'));
  return gcp;
}
