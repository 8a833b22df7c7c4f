import { join } from 'node:path';
import { Command } from 'commander';
import { allBuiltInKinds, kindPage, kindsNamed } from './kind-page';
import { groupKindKey } from '../../catalog/facts';
import { PACKAGE_ROOT } from '../../catalog/package-root';
import { CommandError } from '../../input/command-error';
import { readText } from '../../input/files';
import { RuleInfo } from '../../rules/rule';
import { likelyMeant } from '../../rules/wording';
import { CHECK_RULES, describeUnknownRule, findRule, planRules } from '../known-rules';
import { Terminal } from '../terminal';

export function define(command: Command, terminal: Terminal): void {
  command
    .description('Show what a rule finds, or what is known of a kind. With no argument, list the rules.')
    .argument('[rule-or-kind]', 'the id that a finding shows, such as namespace-deadlock, or KIND[.GROUP]')
    .action((name?: string) => terminal.out(name === undefined ? listRules() : pageOf(name)));
}

function pageOf(name: string): string {
  const rule = findRule(name);
  if (rule) {
    return readText(join(PACKAGE_ROOT, 'docs', 'rules', `${rule.id}.md`));
  }
  const kinds = kindsNamed(name);
  if (kinds.length > 1) {
    const choices = kinds.map(groupKindKey);
    throw new CommandError(`${JSON.stringify(name)} fits ${kinds.length} kinds; write one of these:`, choices);
  }
  if (!kinds.length) {
    throw new CommandError(
      /[A-Z]/.test(name) && !name.includes('-') ? describeUnknownKind(name) : describeUnknownRule(name),
    );
  }
  return kindPage(kinds[0]);
}

function describeUnknownKind(name: string): string {
  const meant = likelyMeant(
    name,
    allBuiltInKinds().map((kind) => (name.includes('.') ? groupKindKey(kind) : kind.kind)),
  );
  const advice = meant ? `did you mean ${meant}?` : 'write KIND or KIND.GROUP';
  return `no built-in provider has the kind ${JSON.stringify(name)}; ${advice}`;
}

function listRules(): string {
  const width = Math.max(...[...CHECK_RULES, ...planRules()].map(({ id }) => id.length));
  const rows = (rules: readonly RuleInfo[]): string =>
    rules
      .map(({ id, severity, summary }) => `  ${id.padEnd(width)}  ${severity.padEnd(7)}  ${summary}\n`)
      .sort()
      .join('');
  return (
    `Rules of check and synth:\n${rows(CHECK_RULES)}\n` +
    `Rules of plan:\n${rows(planRules())}\n` +
    "For one rule's page: cdk8s-crossplane explain RULE\nFor what is known of a kind: cdk8s-crossplane explain KIND[.GROUP]\n"
  );
}
