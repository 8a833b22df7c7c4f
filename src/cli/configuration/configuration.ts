import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { CommandError } from '../../input/command-error';
import { readText } from '../../input/files';
import { splitDocuments } from '../../input/split-documents';
import type { UnitSetting } from '../../input/units/open';
import { parseDocument } from '../../input/yaml-document';
import { describeUnknownRule, findRule } from '../known-rules';
import { readApproval, unitIn } from './approvals';
import { Setting } from './setting';
import { validateConfiguration } from './validation';
import { AcknowledgementSetting, CheckSettings } from '../../check/settle';
import { Guard } from '../../model/keys';
import { Identity } from '../../model/model-object';
import { Unit } from '../../model/sources/unit';
import { Approval } from '../../plan/approvals';
import { RuleInfo, SeverityName } from '../../rules/rule';

const DEFAULT_FILES = ['cdk8s-crossplane.yaml', 'cdk8s-crossplane.yml'];

export interface Configuration {
  /** Undefined when there is no file. */
  readonly file?: string;
  readonly assumedGuards: readonly Guard[];
  readonly approvals: readonly Approval[];
  /** The baseline file of `check`. */
  readonly baseline?: string;
  /** The folders that something outside the repository delivers. */
  readonly units: readonly UnitSetting[];
  ignores(path: string): boolean;
  /**
   * Only the acknowledgements of the rules and units of this run are passed on, since the others would be reported as
   * unused.
   */
  settingsFor(rules: readonly RuleInfo[], units: readonly Unit[]): CheckSettings;
}

const DEFAULTS: Configuration = {
  assumedGuards: [],
  approvals: [],
  units: [],
  ignores: () => false,
  settingsFor: () => ({}),
};

/**
 * Reads the named file, or else the one in the working folder, if there is one.
 *
 * @param customRules the user's own rules that are loaded, whose ids the file may use
 */
export function loadConfiguration(named?: string, customRules: readonly RuleInfo[] = []): Configuration {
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
  return readConfiguration(root, customRules);
}

function readConfiguration(root: Setting, customRules: readonly RuleInfo[]): Configuration {
  const listedIds = root
    .at('customRules')
    .items()
    .map((id) => id.text());
  const customIds = [...listedIds, ...customRules.map(({ id }) => id)];
  const severities = Object.fromEntries(
    root
      .at('severities')
      .keys()
      .map((id) => {
        const severity = root.at('severities').at(id);
        // YAML 1.1 reads a bare `off` as false.
        return [ruleId(id, severity, customIds), (severity.value || 'off') as SeverityName | 'off'];
      }),
  );
  const acknowledgements = root
    .at('acknowledgements')
    .items()
    .map((entry) => readAcknowledgement(entry, customIds));
  return {
    file: root.file,
    assumedGuards: root
      .at('assumeGuardrails')
      .items()
      .map((guard) => guard.value as Guard),
    approvals: root.at('approvals').items().map(readApproval),
    baseline: pathIn(root.at('baseline')),
    units: root.at('units').items().map(readUnit),
    ignores: pathMatcher(root.at('ignore').items().map(readPattern), dirname(root.file)),
    settingsFor: (rules, units) => ({
      severities,
      acknowledgements: acknowledgements.filter(
        ({ rule, unit }) => rules.some(({ id }) => id === rule) && (!unit || units.some(({ name }) => name === unit)),
      ),
    }),
  };
}

function ruleId(id: string, where: Setting, customIds: readonly string[]): string {
  if (!customIds.includes(id) && !findRule(id)) {
    where.fail(describeUnknownRule(id), ['If it is a rule of your own, list its id under customRules.']);
  }
  return id;
}

function pathIn(setting: Setting): string | undefined {
  if (setting.value === undefined) {
    return undefined;
  }
  const path = setting.text().replaceAll('\\', '/');
  return isAbsolute(path) ? path : join(dirname(setting.file), path);
}

function readAcknowledgement(entry: Setting, customIds: readonly string[]): AcknowledgementSetting {
  const object = entry.at('object');
  return {
    rule: ruleId(entry.at('rule').text(), entry.at('rule'), customIds),
    unit: unitIn(entry),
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
