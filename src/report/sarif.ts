import { pathToFileURL } from 'node:url';
import { Report } from './report';
import { STDIN_NAME, repositoryPath } from './repository-path';
import { nameOf } from './summary';
import { splitApiVersion } from '../catalog/groups';
import { Finding, FindingObject } from '../check/finding';
import { identify } from '../check/finding-identity';
import { sha256 } from '../model/sha256';
import { RuleInfo } from '../rules/rule';

const MAX_RELATED = 100;

/** SARIF 2.1.0, for code scanning. Acknowledged findings are left out, since GitHub would show them even if suppressed. */
export function renderSarif(report: Report, version: string): string {
  const { findings } = report;
  const lineHashes = lineHashesOf(findings);
  const ruleIds = new Set(findings.map(({ rule }) => rule));
  const unseen = (report.unseen ?? []).map(({ what, reason, remedy }) => ({
    level: 'note',
    message: messageOf(`not seen: ${what}: ${reason}\nFix: ${remedy}`),
  }));
  const notJudged = report.notJudged.map(({ file, line, message, fix }) => ({
    level: 'note',
    message: messageOf(`not judged: ${message}\nFix: ${fix}`),
    locations: [{ physicalLocation: physicalLocation(file, line) }],
  }));
  const run = {
    tool: {
      driver: {
        name: 'cdk8s-crossplane',
        version,
        rules: report.rules.filter(({ id }) => ruleIds.has(id)).map(descriptorOf),
      },
    },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: [...notJudged, ...unseen] }],
    results: findings.map((finding, index) =>
      resultOf(finding, lineHashes[index], report.configurationFile ?? 'cdk8s-crossplane.yaml'),
    ),
  };
  return `${JSON.stringify({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }, undefined, 2)}\n`;
}

function descriptorOf({ id, summary, severity }: RuleInfo): object {
  return {
    id,
    shortDescription: { text: summary },
    help: { text: `${summary} For examples, run: cdk8s-crossplane explain ${id}` },
    defaultConfiguration: { level: severity },
  };
}

/** What GitHub knows an alert by. Overlays share the lines of their base, so the text of a line would not tell them apart. */
function lineHashesOf(findings: readonly Finding[]): string[] {
  const counts = new Map<string, number>();
  return findings.map((finding) => {
    const hash = hashOf(identify(finding)).slice(0, 16);
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
    return `${hash}:${counts.get(hash)}`;
  });
}

function hashOf(value: unknown): string {
  return sha256().update(JSON.stringify(value)).digest('hex');
}

function resultOf(finding: Finding, lineHash: string, configurationFile: string): object {
  const [first, ...others] = finding.objects;
  const identity = first && [splitApiVersion(first.apiVersion).group, first.kind, first.namespace, first.name];
  return {
    ruleId: finding.rule,
    level: finding.severity,
    message: messageOf(`${finding.message}\nFix: ${finding.fix}`),
    // Code scanning refuses a whole report if one result has no place.
    locations: [first ? locationOf(first) : { physicalLocation: physicalLocation(configurationFile) }],
    relatedLocations: others.slice(0, MAX_RELATED).map((object, index) => ({ id: index + 1, ...locationOf(object) })),
    // Without file or line, so that an alert keeps its history when manifests move.
    partialFingerprints: {
      'primaryLocationLineHash': lineHash,
      'finding/v1': hashOf([finding.rule, identity, finding.message]),
    },
    suppressions: [],
    properties: { outcome: finding.outcome },
  };
}

/** In a SARIF message, `[text](target)` is a link and `{0}` is a placeholder. */
function messageOf(text: string): object {
  return { text: text.replace(/\[([^[\]]*)\]\(/g, '\\[$1\\](').replace(/\{\d+\}/g, '{$&}') };
}

function locationOf(object: FindingObject): object {
  return {
    physicalLocation: object.file && physicalLocation(object.file, object.line),
    logicalLocations: [{ name: object.name, fullyQualifiedName: nameOf(object), kind: 'resource' }],
  };
}

function physicalLocation(file: string, line = 1): object {
  const path = file === STDIN_NAME ? 'stdin' : repositoryPath(file);
  return {
    artifactLocation: { uri: path?.split('/').map(encodeURIComponent).join('/') ?? pathToFileURL(file).href },
    region: { startLine: line },
  };
}
