import { App, Chart } from 'cdk8s';
import * as rds from '../../examples/aws/imports/rds.aws.m.upbound.io';
import * as s3 from '../../examples/aws/imports/s3.aws.m.upbound.io';
import { DatabaseApi } from '../../examples/platform-api/api';
import { defineApp } from '../../examples/platform-api/app';
import { composeOnAws } from '../../examples/platform-api/aws';
import { composeOnGcp } from '../../examples/platform-api/gcp';
import { CompositeApi, Composition, ManagementPolicy } from '../../src';
import { findingsOf, reporting, synthesize } from '../compositions/fixtures';

test('synthesizes with no warning, the same each time', () => {
  const warn = jest.spyOn(console, 'warn');
  expect(defineApp().synthYaml()).toBe(defineApp().synthYaml());
  expect(warn).not.toHaveBeenCalled();
});

test.each([
  [composeOnAws, { arn: 'arn:db', address: 'db.example' }],
  [composeOnGcp, { firstIpAddress: 'db.example' }],
])('%p makes the same entries, and keeps production data', (compose, atProvider) => {
  const api = new DatabaseApi(new Chart(new App(), 'platform'), 'database');
  compose(api);
  const { resources, status } = api.reconcile(
    { region: 'north', tier: 'production', replica: true, dumps: ['nightly'] },
    { primary: reporting(atProvider) },
  );
  expect(Object.keys(resources).sort()).toEqual(['dump-nightly', 'primary', 'replica', 'replica-uses-primary']);
  expect(resources.primary.spec.managementPolicies).toEqual(['Observe', 'Create', 'Update', 'LateInitialize']);
  expect(status).toEqual({ host: 'db.example' });
});

test('a small API with generated classes synthesizes, and its replica waits for the instance', () => {
  const app = new App();
  const [platform, orders] = [new Chart(app, 'platform'), new Chart(app, 'orders', { namespace: 'orders' })];
  const api = new CompositeApi(platform, 'database', { group: 'platform.acme.io', kind: 'Database' });
  const region = api.spec.text('region', { immutable: true });
  const size = api.spec.choice('size', ['small', 'large'], { defaultValue: 'small' });
  const storage = api.spec.integer('storageGb', { minimum: 20, defaultValue: 20 });
  const replica = api.spec.flag('replica', { defaultValue: false });
  const dumps = api.spec.textList('dumps', { defaultValue: [] });

  const aws = new Composition(api, 'aws');
  const db = new rds.Instance(aws, 'instance', {
    managementPolicy: ManagementPolicy.full({ orphan: true }),
    forProvider: {
      region: region.value,
      instanceClass: size.pick({ small: 'db.t4g.micro', large: 'db.r7g.large' }),
      allocatedStorage: storage.value,
    },
  });
  new rds.Instance(aws.when(replica), 'replica', {
    forProvider: { region: region.value, replicateSourceDb: db.atProvider.arn },
  });
  const each = aws.forEach(dumps);
  new s3.Bucket(each, 'dump', {
    externalName: `${aws.compositeName}-${each.item}`,
    forProvider: { region: region.value },
  });
  aws.publish(api.status.text('host'), db.atProvider.address);
  api.create(orders, 'orders', { region: 'eu-west-1', dumps: ['nightly'] });

  // The replica lacks instanceClass. No composite of this app has a replica, so synth passes.
  expect(findingsOf(app).filter((finding) => !finding.startsWith('note'))).toEqual(['warning required-parameter']);
  expect(synthesize(app)).toHaveLength(4);
  const paramsOf = (observed) =>
    api.render({ region: 'north', replica: true }, observed).map(({ spec }) => spec.forProvider);
  const instance = { region: 'north', instanceClass: 'db.t4g.micro', allocatedStorage: 20 };
  expect(paramsOf({})).toEqual([instance]);
  expect(paramsOf({ instance: reporting({ arn: 'arn:db' }) })).toEqual([
    instance,
    { region: 'north', replicateSourceDb: 'arn:db' },
  ]);
});
