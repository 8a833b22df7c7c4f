import { join } from 'node:path';
import { Command } from 'commander';
import { PACKAGE_ROOT } from '../../catalog/package-root';
import { CommandError } from '../../input/command-error';
import { readText } from '../../input/files';
import { RuleInfo } from '../../rules/rule';
import { CHECK_RULES, describeUnknownRule, findRule, planRules } from '../known-rules';
import { Terminal } from '../terminal';

export function define(command: Command, terminal: Terminal): void {
  command
    .description('Show what a rule finds, with a wrong and a right example. With no rule, list them all.')
    .argument('[rule]', 'the id that a finding shows, such as namespace-deadlock')
    .action((id?: string) => terminal.out(id === undefined ? listRules() : pageOf(id)));
}

function pageOf(id: string): string {
  const rule = findRule(id);
  if (!rule) {
    throw new CommandError(describeUnknownRule(id));
  }
  return readText(join(PACKAGE_ROOT, 'docs', 'rules', `${rule.id}.md`));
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
    "For one rule's page: cdk8s-crossplane explain RULE\n"
  );
}
