import { bucket, guard, inFile, provider } from '../../fixtures';
import { ruleTable } from '../table';

const by = (engine, ...manifests) =>
  manifests.map((each) => ({
    ...each,
    metadata: { ...each.metadata, annotations: { 'cdk8s-crossplane/delivery': engine } },
  }));
const s3 = provider('s3', 'xpkg.upbound.io/upbound/provider-aws-s3:v2.6.0');
const gated = bucket('logs', { labels: { 'cdk8s-crossplane/must-create': 'true' } });
const ADOPTED = ['warning adopted ValidatingAdmissionPolicyBinding/must-create Bucket/logs'];

ruleTable('delivered-too-early', [
  ['the gate in the same Helm release', by('helm', ...guard('must-create'), gated), ADOPTED, 'assumeInstalled'],
  ['the gate in the same Flux file', by('flux', ...guard('must-create'), gated), ADOPTED],
  [
    'the gate in its own Flux layer',
    [...by('flux', ...guard('must-create')).map((each) => inFile('guardrails/a.yaml', each)), ...by('flux', gated)],
    [],
  ],
  ['the gate under Argo CD', by('argo-cd', ...guard('must-create'), gated), []],
  [
    'a Provider with its kinds under kapp',
    by('kapp', s3, bucket('logs')),
    ['warning rejected Provider/s3 Bucket/logs'],
  ],
  ['a Provider with its kinds under Argo CD', by('argo-cd', s3, bucket('logs')), []],
  ['no engine is named', [s3, bucket('logs')], []],
]);
