import { existsSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { CommandError } from '../../input/command-error';
import { readText } from '../../input/files';
import { splitDocuments } from '../../input/split-documents';
import type { UnitSetting } from '../../input/units/open';
import { parseDocument } from '../../input/yaml-document';
import { describeUnknownRule, findRule } from '../known-rules';
import { Setting } from './setting';
import { validateConfiguration } from './validation';
import { AcknowledgementSetting, CheckSettings } from '../../check/settle';
import { Guard } from '../../model/keys';
import { Identity } from '../../model/model-object';
import { RuleInfo, SeverityName } from '../../rules/rule';

const DEFAULT_FILES = ['cdk8s-crossplane.yaml', 'cdk8s-crossplane.yml'];

/** Permission for `plan` to destroy one object. */
export interface Approval {
  readonly object: string;
  readonly reason: string;
  readonly file: string;
  readonly line: number;
}

export interface Configuration {
  /** Undefined when there is no file. */
  readonly file?: string;
  readonly assumedGuards: readonly Guard[];
  readonly approvals: readonly Approval[];
  /** The folders that something outside the repository delivers. */
  readonly units: readonly UnitSetting[];
  ignores(path: string): boolean;
  /** Only the acknowledgements of the rules that run are passed on, since the others would be reported as unused. */
  settingsFor(rules: readonly RuleInfo[]): CheckSettings;
}

const DEFAULTS: Configuration = {
  assumedGuards: [],
  approvals: [],
  units: [],
  ignores: () => false,
  settingsFor: () => ({}),
};

/** Reads the named file, or else the one in the working folder, if there is one. */
export function loadConfiguration(named?: string): Configuration {
  const file = named ?? DEFAULT_FILES.find((name) => existsSync(name));
  if (file === undefined) {
    return DEFAULTS;
  }
  const [part, extra] = splitDocuments(readText(file));
  if (!part) {
    return DEFAULTS;
  }
  if (extra) {
    throw new CommandError(`${file}:${extra.firstLine}: the configuration must be one YAML document`);
  }
  const { value, positions } = parseDocument(file, part);
  const root = new Setting(file, positions, value);
  validateConfiguration(root);
  return readConfiguration(root);
}

function readConfiguration(root: Setting): Configuration {
  const severities = Object.fromEntries(
    root
      .at('severities')
      .keys()
      .map((id) => {
        const severity = root.at('severities').at(id);
        // YAML 1.1 reads a bare `off` as false.
        return [ruleId(id, severity), (severity.value || 'off') as SeverityName | 'off'];
      }),
  );
  const acknowledgements = root.at('acknowledgements').items().map(readAcknowledgement);
  return {
    file: root.file,
    assumedGuards: root
      .at('assumeGuardrails')
      .items()
      .map((guard) => guard.value as Guard),
    approvals: root.at('approvals').items().map(readApproval),
    units: root.at('units').items().map(readUnit),
    ignores: pathMatcher(root.at('ignore').items().map(readPattern), dirname(root.file)),
    settingsFor: (rules) => ({
      severities,
      acknowledgements: acknowledgements.filter(({ rule }) => rules.some(({ id }) => id === rule)),
    }),
  };
}

function ruleId(id: string, where: Setting): string {
  return findRule(id)?.id ?? where.fail(describeUnknownRule(id));
}

function readAcknowledgement(entry: Setting): AcknowledgementSetting {
  const object = entry.at('object');
  return {
    rule: ruleId(entry.at('rule').text(), entry.at('rule')),
    reason: entry.at('reason').text(),
    source: `at ${entry.file}:${entry.line}`,
    covers: object.value === undefined ? () => true : objectMatcher(object),
  };
}

function readUnit(entry: Setting): UnitSetting {
  const cluster = entry.at('cluster');
  return {
    path: entry.at('path').text().replaceAll('\\', '/'),
    base: dirname(entry.file),
    cluster: cluster.value === undefined ? undefined : cluster.text(),
    prunes: entry.at('prune').value !== false,
  };
}

function readApproval(entry: Setting): Approval {
  return { object: entry.at('object').text(), reason: entry.at('reason').text(), file: entry.file, line: entry.line };
}

function objectMatcher(setting: Setting): (object: Identity) => boolean {
  const [type, ...place] = setting.text().split('/');
  const [kind, group] = type.split(/\.(.*)/);
  const [name, namespace] = place.reverse();
  return (object) =>
    object.name === name &&
    object.kind.toLowerCase() === kind.toLowerCase() &&
    (namespace ?? object.namespace) === object.namespace &&
    (group ?? object.group) === object.group;
}

function readPattern(setting: Setting): string {
  const pattern = setting
    .text()
    .replaceAll('\\', '/')
    .replace(/^\.?\/|\/$/g, '');
  if (!pattern || pattern.startsWith('!')) {
    setting.fail(`${JSON.stringify(setting.value)} would leave out everything else; list only the paths to ignore`);
  }
  return pattern;
}

function pathMatcher(patterns: readonly string[], base: string): (path: string) => boolean {
  if (!patterns.length) {
    return () => false;
  }
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const picomatch = require('picomatch') as typeof import('picomatch');
  const matches = picomatch(
    patterns.flatMap((pattern) => [pattern, `${pattern}/**`]),
    { dot: true },
  );
  return (path) => matches(relative(base, path).replaceAll(sep, '/'));
}
