import type { Blueprint } from './blueprint';
import { Entries } from './compiler/entries';
import { MUST_CREATE_LABEL } from '../model/keys';
import { valueAt } from '../model/manifest';
import { settingAt } from '../resources/settings';
import { mustCreateUnenforced } from '../rules/policies/must-create-unenforced';
import type { Rule } from '../rules/rule';

/**
 * Reports `must-create-unenforced` for a resource that is marked only for a combination of values that neither a
 * composite of the app nor a sample has. The rule itself reports all the others.
 */
export function unreachedMustCreate(blueprint: Blueprint, name: string): Rule {
  return {
    ...mustCreateUnenforced,
    *check(model) {
      const composition = model.withRole('composition').find((object) => object.name === name);
      const isReported = [model, model.samples].some((each) =>
        each?.resources.some(
          ({ object, mustCreate }) =>
            mustCreate && object.composed?.composition === composition && !each.guards.mustCreateGate(object),
        ),
      );
      if (!composition || isReported || model.guards.mustCreateGate(composition)) {
        return;
      }
      const entry = new Entries(blueprint).all.find(
        ({ manifest, construct }) =>
          valueAt(manifest, 'metadata', 'labels', MUST_CREATE_LABEL) !== undefined &&
          !settingAt(construct, 'assumedGuards')?.includes('must-create'),
      );
      if (entry) {
        yield {
          objects: [composition],
          outcome: 'adopted',
          message:
            `${composition} marks "${entry.name}" mustCreate for some composites, but no admission policy enforces ` +
            'that, so it would adopt an existing resource of its name',
          fix: 'add Guardrails; if they are installed from elsewhere, call Guardrails.assumeInstalled(app)',
        };
      }
    },
  };
}
