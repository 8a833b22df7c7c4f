import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pack } from './tarball';
import { INSTALL_TIMEOUT, ROOT, run, scratchFolder } from '../scratch';

const MANIFESTS = `apiVersion: v1
kind: Secret
metadata: { name: aws-login, namespace: crossplane-system }
stringData: { ini: correct-horse }
---
apiVersion: aws.upbound.io/v1beta1
kind: ProviderConfig
metadata: { name: prod }
spec:
  credentials: { source: Secret, secretRef: { name: aws-login, namespace: crossplane-system, key: ini } }
---
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Subnet
metadata: { name: private }
spec:
  providerConfigRef: { name: prod }
  forProvider: { region: eu-west-1, cidrBlock: 10.0.1.0/24, vpcIdRef: { name: main } }
---
apiVersion: ec2.aws.upbound.io/v1beta1
kind: VPC
metadata: { name: main }
spec:
  deletionPolicy: Orphan
  providerConfigRef: { name: prod }
  forProvider: { region: eu-west-1, cidrBlock: 10.0.0.0/16 }
`;

test(
  'an adopted project installs, synthesizes with its own scripts from any folder, and changes nothing',
  () => {
    const folder = scratchFolder();
    const project = join(folder, 'platform');
    writeFileSync(join(folder, 'manifests.yaml'), MANIFESTS);
    run(process.execPath, [join(ROOT, 'lib/cli/bin.js'), 'adopt', 'manifests.yaml', '--output', 'platform'], folder);
    run('npm', ['install', pack()], project);
    const plan = () => run('npx', ['cdk8s-crossplane', 'plan', '../manifests.yaml', 'dist'], project);

    run('npm', ['run', 'synth', '--prefix', 'platform'], folder);
    expect(plan()).toContain('No changes');
    expect(run('npm', ['run', 'import'], project)).toContain('0 files written, 0 removed');

    rmSync(join(project, 'dist'), { recursive: true });
    run(join(project, 'node_modules/.bin/tsx'), ['platform/main.ts'], folder);
    expect(plan()).toContain('No changes');
  },
  INSTALL_TIMEOUT,
);
