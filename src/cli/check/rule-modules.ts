import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { adaptCustomRule, CustomRule, ruleIdFault } from '../../check/custom-rules';
import { CommandError } from '../../input/command-error';
import { Rule, SEVERITIES } from '../../rules/rule';
import { findRule } from '../known-rules';

const NEEDS_IMPORT = ['ERR_REQUIRE_ESM', 'ERR_REQUIRE_ASYNC_MODULE'];

/** Loads the rules that some modules export. That runs their code, so only `--rules` may name them. */
export async function loadCustomRules(modules: readonly string[] = []): Promise<Rule[]> {
  const rules = new Map<string, Rule>();
  const seen = new Set<unknown>();
  for (const name of modules) {
    const refuse = (problem: string): never => {
      throw new CommandError(`--rules ${name}: ${problem}`);
    };
    const exported = rulesAmong(await load(name).catch((error) => refuse(`cannot load it: ${firstLineOf(error)}`)));
    if (!exported.length) {
      refuse('it exports no rule; export an object or a class with an id, a severity and a check method');
    }
    for (const each of exported.filter((candidate) => !seen.has(candidate))) {
      seen.add(each);
      const rule = instanceOf(each, refuse);
      const isTaken = rules.has(rule.id) || findRule(rule.id);
      const fault = isTaken
        ? `another rule has the id "${rule.id}", so their findings could not be told apart: choose another`
        : (ruleIdFault(rule.id) ?? severityFault(rule));
      rules.set(rule.id, fault ? refuse(fault) : adaptCustomRule(rule, `A rule of your own, from ${name}.`));
    }
  }
  return [...rules.values()];
}

/** A file, or else a package that the working folder has installed. */
async function load(name: string): Promise<unknown> {
  const requireHere = createRequire(resolve('index.js'));
  const file = requireHere.resolve(existsSync(name) ? resolve(name) : name);
  try {
    return requireHere(file);
  } catch (error) {
    if (!NEEDS_IMPORT.includes((error as NodeJS.ErrnoException)?.code ?? '')) {
      throw error;
    }
    return import(pathToFileURL(file).href);
  }
}

/** The rules and classes of rules that a module exports: as itself, by name or in a list. */
function rulesAmong(exported: unknown): unknown[] {
  const isRule = (value: any): boolean => typeof (value?.prototype ?? value)?.check === 'function';
  const values = [exported, ...Object.values(exported ?? {})].flat();
  return [...new Set(values.filter(isRule))];
}

function instanceOf(exported: unknown, refuse: (problem: string) => never): CustomRule {
  try {
    return typeof exported === 'function' ? new (exported as new () => CustomRule)() : (exported as CustomRule);
  } catch (error) {
    return refuse(`a class cannot be made without arguments (${firstLineOf(error)}); export an instance instead`);
  }
}

function severityFault({ id, severity }: CustomRule): string | undefined {
  return SEVERITIES.includes(severity)
    ? undefined
    : `${JSON.stringify(severity)} is not a valid severity for "${id}": use ${SEVERITIES.join(', ')}`;
}

function firstLineOf(error: unknown): string {
  return String((error as Error)?.message ?? error).split('\n')[0];
}
