import type { Blueprint } from './blueprint';
import { Entries } from './compiler/entries';
import { MUST_CREATE_LABEL } from '../model/keys';
import { valueAt } from '../model/manifest';
import { settingAt } from '../resources/settings';
import { mustCreateUnenforced } from '../rules/policies/must-create-unenforced';
import type { Rule } from '../rules/rule';

/**
 * The rules see a Composition through the composites of the app, if it has any. This is `must-create-unenforced` for a
 * resource that only another composite would mark, through a condition, a loop or a picked policy.
 */
export function unreachedMustCreate(blueprint: Blueprint, name: string): Rule {
  return {
    ...mustCreateUnenforced,
    *check(model) {
      const composition = model.withRole('composition').find((object) => object.name === name);
      const renderings = [...(model.options.composed?.renderings.values() ?? [])];
      const isSampled = !renderings.some((rendering) => rendering.composition === composition);
      const isReported = model.resources.some(
        ({ object, mustCreate }) =>
          mustCreate && object.composed?.composition === composition && !model.guards.mustCreateGate(object),
      );
      if (!composition || isSampled || isReported || model.guards.mustCreateGate(composition)) {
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
