/** A part of the input that holds Kubernetes objects, but not in the form in which a cluster would get them. */
export interface NotJudged {
  readonly file: string;
  readonly line: number;
  readonly reason: 'template' | 'kustomize-patch' | 'incomplete';
  readonly message: string;
  readonly fix: string;
}
