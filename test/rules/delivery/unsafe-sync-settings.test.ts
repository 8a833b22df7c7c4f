import { bucket, inFile, object } from '../../fixtures';
import { ruleTable } from '../table';

const FINALIZER = 'resources-finalizer.argocd.argoproj.io';
const BACKGROUND = 'PrunePropagationPolicy=background';
const logs = inFile('repo/cloud/storage/logs.yaml', bucket('logs'));
const specOf = (syncOptions, source: any = { path: './cloud/' }) => ({ source, syncPolicy: { syncOptions } });
const application = (spec, finalizers?) =>
  inFile(
    'repo/apps/a.yaml',
    object('argoproj.io/v1alpha1', 'Application', 'argocd/a', { spec, metadata: { finalizers } }),
  );
const kustomization = (spec) =>
  inFile('repo/apps/a.yaml', object('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', 'flux-system/a', { spec }));
const STUCK = ['warning stuck Application/a'];

ruleTable('unsafe-sync-settings', [
  ['background throughout', [logs, application(specOf([BACKGROUND]), [`${FINALIZER}/background`, FINALIZER])], []],
  ['the default prune', [logs, application(specOf([]))], STUCK, BACKGROUND],
  [
    'the foreground finalizer',
    [logs, application(specOf([BACKGROUND]), [FINALIZER])],
    STUCK,
    `${FINALIZER}/background`,
  ],
  ['PruneLast throughout', [logs, application(specOf([BACKGROUND, 'PruneLast=true']))], STUCK],
  [
    'Replace throughout',
    [logs, application(specOf([BACKGROUND, 'Replace=true']))],
    ['error leaked Application/a'],
    'which delivers Bucket logs',
  ],
  [
    'Replace beside resources that it may not deliver',
    [inFile('repo/apps/b.yaml', bucket('logs')), application(specOf([BACKGROUND, 'Replace=true']))],
    ['warning leaked Application/a'],
  ],
  ['an Application of another folder', [logs, application(specOf(['Replace=true'], { path: 'web' }))], []],
  [
    'an Application of a Helm repository',
    [inFile('repo/apps/b.yaml', bucket('logs')), application(specOf(['Replace=true'], { chart: 'crossplane' }))],
    [],
  ],
  [
    'an ApplicationSet',
    [
      logs,
      object('argoproj.io/v1alpha1', 'ApplicationSet', 'argocd/a', {
        spec: { template: { spec: specOf([BACKGROUND]) } },
      }),
    ],
    ['warning stuck ApplicationSet/a'],
  ],
  ['Flux force', [logs, kustomization({ path: './cloud/storage', force: true })], ['error destroyed Kustomization/a']],
  ['Flux without force', [logs, kustomization({ path: './cloud/storage' })], []],
]);
