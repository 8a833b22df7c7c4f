/** A part of the input that holds Kubernetes objects, but not in the form in which a cluster would get them. */
export interface NotJudged {
  readonly file: string;
  readonly line: number;
  readonly reason: 'template' | 'kustomize-patch' | 'left-out' | 'incomplete' | 'cut';
  readonly message: string;
  readonly fix: string;
}

/** Gathers the parts that have one cause and one fix, such as all the templates of a chart. */
export function groupNotJudged(parts: readonly NotJudged[]): NotJudged[][] {
  const groups = new Map<string, NotJudged[]>();
  for (const part of parts) {
    const key = JSON.stringify([part.message, part.fix]);
    if (!groups.get(key)?.push(part)) {
      groups.set(key, [part]);
    }
  }
  return [...groups.values()];
}
