import { fieldsOf, formatPath } from '../../model/manifest';
import { openSelectorsOf } from '../../model/parameters/resolved';
import { Rule } from '../rule';
import { listed } from '../wording';

export const selectorAmbiguous: Rule = {
  id: 'selector-ambiguous',
  severity: 'warning',
  summary: 'A selector for a single value matches several objects, and the provider takes whichever it finds first.',
  seesOutsiders: true,
  *check(model) {
    for (const resource of model.linkingResources) {
      const { object } = resource;
      for (const { path, body, facts, kind, targets, lacksController } of openSelectorsOf(resource)) {
        if (!kind || lacksController) {
          continue;
        }
        const subject = (): string => `${object} has ${formatPath(path.slice(1))}, which matches`;
        const base = {
          field: path,
          outcome: 'wrong-target',
          fix: 'refer to the one you mean by name, or select a label that only it has',
        } as const;
        if (!Object.keys(fieldsOf(body.matchLabels)).length && body.matchControllerRef !== true) {
          yield {
            ...base,
            objects: [object],
            message: `${subject()} every ${kind.kind} it can see, since it has no labels`,
          };
        } else if (!facts?.many && targets.length > 1) {
          const doubt = facts ? '' : 'unless it fills a list, ';
          yield {
            ...base,
            objects: [object, ...targets.slice(0, 10)],
            message:
              `${subject()} ${listed(targets)}: ${doubt}the provider takes whichever comes first, ` +
              'and never looks again',
          };
        }
      }
    }
  },
};
