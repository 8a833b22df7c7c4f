import { Pair } from '../../model/collections/pair';
import { RuleInfo, Violation } from '../../rules/rule';

export const emptyRevision: RuleInfo = {
  id: 'empty-revision',
  severity: 'warning',
  summary: 'One of the two revisions has no objects, which usually means a wrong path or a failed render.',
};

export function emptyRevisionViolations(isEmpty: Pair<boolean>): Violation[] {
  if (isEmpty.before === isEmpty.after) {
    return [];
  }
  return [
    isEmpty.before
      ? {
          objects: [],
          outcome: 'unprotected',
          message: 'BEFORE holds no objects, so everything counts as new and no removal can be seen',
          fix: 'if these manifests were elsewhere before, or are not committed, give both revisions as paths',
        }
      : {
          objects: [],
          outcome: 'destroyed',
          message: 'AFTER holds no objects, so everything counts as removed',
          fix:
            'check that the manifests were rendered; if the whole app is to be deleted, ' +
            'mind that Argo CD then reads Delete=false and not Prune=false',
        },
  ];
}
