import { isDeepStrictEqual } from 'node:util';
import { isUnderProviderDomain } from '../../catalog/groups';
import { groupBy } from '../../model/collections/multimap';
import { hasPlaceholder } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { folderOf, isInPlainFile, mayNeverMeet } from '../../model/sources/folders';
import { Rule } from '../rule';
import { listed } from '../wording';

export const duplicateObject: Rule = {
  id: 'duplicate-object',
  severity: 'error',
  summary: 'Two manifests with the same API group, kind, namespace and name overwrite each other.',
  *check(model) {
    const apart: ModelObject[][] = [];
    for (const [first, later] of model.index.repeats) {
      if (hasPlaceholder(first.key)) {
        continue;
      }
      const copies = [first, ...later].filter(({ composed }) => !composed);
      if (copies.length < 2) {
        continue;
      }
      const together = [...groupBy(copies, folderOf).values()].filter(({ length }) => length > 1);
      for (const objects of together) {
        yield {
          objects,
          severity: isProven(objects) ? 'error' : 'warning',
          outcome: 'ignored',
          message:
            `${first} is declared ${objects.length} times: the last one applied overwrites the others, ` +
            'and removing any of them can prune it',
          fix: 'give each a name of its own (metadata.name), or declare it once',
        };
      }
      const rivals = copies.filter(
        (copy) => copy.origin.unit?.owner && copies.some((other) => other !== copy && !mayNeverMeet(copy, other)),
      );
      if (!together.length && rivals.length) {
        yield {
          objects: rivals,
          severity: first.role === 'managed' || first.role === 'composite' ? 'warning' : 'note',
          outcome: 'ignored',
          message:
            `${first} is delivered to one cluster by ${listed(rivals.map(folderOf))}: they overwrite each other, ` +
            'and removing it from one can prune it',
          fix: 'let only one of them deliver it',
        };
      } else if (!together.length && copies.every(isInPlainFile)) {
        apart.push(copies);
      }
    }
    for (const repeated of groupBy(apart, (copies) => JSON.stringify(copies.map(folderOf).sort())).values()) {
      const resources = repeated.filter(([first]) => first.role === 'managed');
      const [first, ...others] = resources[0] ?? repeated[0];
      const names = repeated.map(([object]) => String(object)).sort();
      yield {
        objects: [...resources, ...repeated.filter(([object]) => object.role !== 'managed')].flat(),
        severity: resources.length && others.some((other) => !mayNeverMeet(first, other)) ? 'warning' : 'note',
        outcome: 'ignored',
        message:
          `${listed(names)} ${names.length > 1 ? 'are' : 'is'} declared in ${others.length + 1} folders, ` +
          'which are assumed to be separate environments',
        fix: 'check each environment on its own; if they share a cluster, declare each object once',
      };
    }
  },
};

/**
 * An identical copy of a Namespace is harmless. A copy of a managed resource means that one of two intended resources
 * is never created.
 */
function isProven([first, ...others]: readonly ModelObject[]): boolean {
  // An unknown kind with parameters may be a namespaced composite rather than a cluster-scoped resource.
  const scopeGuessed = first.role === 'managed' && !first.facts && !isUnderProviderDomain(first.group);
  if (scopeGuessed && others.every(({ metadata }) => metadata.namespace !== first.metadata.namespace)) {
    return false;
  }
  // Two files may be alternatives of which only one is applied. That is common for kinds outside Crossplane, and
  // possible for any kind at the root of a repository.
  const mayBeAlternatives = first.origin.unit?.isAssumed || (first.role === 'other' && isInPlainFile(first));
  if (mayBeAlternatives && others.every(({ origin }) => origin.file !== first.origin.file)) {
    return false;
  }
  return first.role === 'managed' || others.some(({ manifest }) => !isDeepStrictEqual(manifest, first.manifest));
}
