import { Step, textIn } from '../composition';

const LITERAL_NAME =
  /(?:composition-resource-name["']?\s*[:=]\s*["']?|setResourceNameAnnotation\s+")([\w.-]+)(?:["']|[ \t]*$)/gm;
const POLICIES_WITHOUT_DELETE =
  /managementPolicies\W*(?:(?:Observe|Create|Update|LateInitialize)[^\w*{]*)+(?![\w]*Delete)(?:$|[a-z])/;

/**
 * The entries that steps which could not be run name in their source, and that seem to delete an external resource.
 * This is no rendering. It only lets a plan ask for approval when such a name leaves the source.
 */
export function entriesNamedIn(steps: readonly Step[]): string[] {
  const documents = steps.flatMap(({ input }) => textIn(input).split(/^\s*---\s*$/m));
  return documents.flatMap((document) => {
    const names = Array.from(document.matchAll(LITERAL_NAME), ([, name]) => name);
    const saysOrphan = /deletionPolicy\W+Orphan/.test(document) && !/\.m\.|managementPolicies/.test(document);
    const orphans = names.length === 1 && (saysOrphan || POLICIES_WITHOUT_DELETE.test(document));
    return document.includes('forProvider') && !orphans ? names : [];
  });
}

/** Whether one of the steps has the entry's name in its source, and so may make that entry. */
export function mayMake(steps: readonly Step[], entry: string): boolean {
  return steps.some(({ input, listsResources }) => {
    const text = textIn(input);
    return (
      (listsResources && text.split('\n').includes(entry)) ||
      text.includes(`"${entry}"`) ||
      text.includes(`'${entry}'`) ||
      Array.from(text.matchAll(LITERAL_NAME)).some(([, name]) => name === entry)
    );
  });
}
