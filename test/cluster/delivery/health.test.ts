import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PROGRAMS } from './programs';
import { ArgoCdApplication } from '../../../src';
import { healthChecksOf } from '../../../src/delivery/flux/flux-health';
import { bucket, config, modelOf, object, provider } from '../../fixtures';

const folder = mkdtempSync(join(tmpdir(), 'health-'));
afterAll(() => rmSync(folder, { recursive: true }));

function healthBy(engine: 'argoCd' | 'flux', request: object): string {
  writeFileSync(join(folder, 'request.json'), JSON.stringify(request));
  return execFileSync(PROGRAMS[engine](), ['health', join(folder, 'request.json')], { encoding: 'utf8' }).trim();
}

const customizations = ArgoCdApplication.healthChecks({ compositeGroups: ['example.org'] })['resource.customizations'];
const is = (type, status, more?) => ({ type, status, reason: 'Reason', ...more });
const having = (manifest, ...conditions) => ({
  ...manifest,
  metadata: { ...manifest.metadata, generation: 2 },
  ...(conditions.length && { status: { conditions } }),
});
const [logs, s3] = [bucket('team/logs'), provider('s3', 'xpkg.upbound.io/upbound/provider-aws-s3:v2.6.0')];
const [READY, SYNCED] = [is('Ready', 'True'), is('Synced', 'True', { observedGeneration: 2 })];

test.each([
  ['no status yet', having(logs), 'Progressing', 'Unknown'],
  ['creating', having(logs, is('Ready', 'False'), SYNCED), 'Progressing', 'InProgress'],
  ['ready', having(logs, READY, SYNCED), 'Healthy', 'Current'],
  ['ready, by a provider that records no generation', having(logs, READY, is('Synced', 'True')), 'Healthy', 'Current'],
  [
    'ready before the last change',
    having(logs, READY, is('Synced', 'True', { observedGeneration: 1 })),
    'Progressing',
    'InProgress',
  ],
  [
    'at the gate',
    having(logs, is('Synced', 'False', { message: 'denied: mustCreate: recording the first observation' })),
    'Progressing',
    'InProgress',
  ],
  [
    'refused, though Ready',
    having(logs, READY, is('Synced', 'False', { message: 'mustCreate: the external resource already exists' })),
    'Degraded',
    'InProgress',
  ],
  ['paused', having(logs, is('Synced', 'False', { reason: 'ReconcilePaused' })), 'Healthy', 'Current'],
  [
    'a Provider that is starting',
    having(s3, is('Installed', 'True'), is('Healthy', 'False')),
    'Progressing',
    'InProgress',
  ],
  ['a Provider that runs', having(s3, is('Installed', 'True'), is('Healthy', 'True')), 'Healthy', 'Current'],
])('%s', (_, manifest, underArgoCd, underFlux) => {
  const [healthCheckExprs] = healthChecksOf(modelOf([manifest])).values();
  expect(healthBy('argoCd', { customizations, objects: [manifest] })).toBe(underArgoCd);
  expect(healthBy('flux', { kustomization: { spec: { healthCheckExprs } }, objects: [manifest] })).toBe(underFlux);
});

test('Argo CD passes a config at once, and waits for a composite', () => {
  const objects = [config('team/prod'), having(object('example.org/v1', 'Database', 'team/db', { spec: {} }))];
  expect(healthBy('argoCd', { customizations, objects })).toBe('Healthy\nProgressing');
});
