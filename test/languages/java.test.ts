import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { APPS, pacmak, peerFolder } from './bindings';
import { behavesLikeTypeScript } from './same-as-typescript';
import { attempt, INSTALL_TIMEOUT, ROOT, run, scratchFolder } from '../scratch';

/** A repository of its own keeps the packages built here out of the developer's. */
const REPOSITORY = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'cdk8s-crossplane/maven');

const versionOf = (folder: string): string => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).version;

/** Maven downloads the POM of every version in a range, which is about a thousand files for these. */
const PINNED = {
  'io.github.cdk8s-crossplane:cdk8s-crossplane': versionOf(ROOT),
  'org.cdk8s:cdk8s-plus-28': versionOf(peerFolder('cdk8s-plus-28')),
  'org.cdk8s:cdk8s': '2.70.47',
  'software.constructs:constructs': '10.8.1',
  'software.amazon.jsii:jsii-runtime': versionOf(peerFolder('jsii-pacmak')),
};

const project = scratchFolder();

function pinVersions(pom: string): void {
  let text = readFileSync(pom, 'utf8');
  const managed = Object.entries(PINNED).map(([name, version]) => {
    const [group, artifact] = name.split(':');
    text = text.replace(new RegExp(`(<artifactId>${artifact}</artifactId>)\\s*<version>\\[[^<]*</version>`), '$1');
    return `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version></dependency>`;
  });
  writeFileSync(
    pom,
    text.replace(
      '<dependencies>',
      `<dependencyManagement><dependencies>${managed.join('')}</dependencies></dependencyManagement>$&`,
    ),
  );
}

function maven(folder: string, ...args: string[]): void {
  pinVersions(join(folder, 'pom.xml'));
  run('mvn', ['--batch-mode', '--quiet', `-Dmaven.repo.local=${REPOSITORY}`, ...args], folder);
}

beforeAll(() => {
  run('mvn', ['--version'], project);
  const plus = PINNED['org.cdk8s:cdk8s-plus-28'];
  if (!existsSync(join(REPOSITORY, `org/cdk8s/cdk8s-plus-28/${plus}/cdk8s-plus-28-${plus}.jar`))) {
    maven(
      pacmak('java', peerFolder('cdk8s-plus-28'), '--code-only'),
      'install',
      '-Dmaven.javadoc.skip',
      '-Dmaven.source.skip',
    );
  }
  maven(pacmak('java', ROOT, '--code-only'), 'install');
  cpSync(join(APPS, 'java'), project, { recursive: true });
  maven(project, 'compile');
}, INSTALL_TIMEOUT);

behavesLikeTypeScript((args) =>
  attempt('java', ['-cp', 'target/classes:target/dependency/*', 'Main', ...args], project),
);
