import { createHash } from 'node:crypto';
import { hasPlaceholder } from '../model/manifest';
import { oneLineError } from '../synth/mistake';

const MAX_NAME_LENGTH = 253;
const MAX_LABEL_LENGTH = 63;
const DNS_LABEL = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/;
const DNS_SUBDOMAIN = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/;

/** `PrivateSubnet A` as `private-subnet-a`. Letters outside ASCII stay, so that they are refused rather than lost. */
export function kebabCase(text: string): string {
  if (DNS_LABEL.test(text)) {
    return text;
  }
  return text
    .replace(/([a-z0-9])([A-Z])|([A-Z])(?=[A-Z][a-z])/g, '$1$3-$2')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}.]+/gu, '-')
    .replace(/[-.]*\.[-.]*/g, '.')
    .replace(/^[-.]|[-.]$/g, '');
}

/** Whether the value is final, as opposed to a Lazy, a token or a template that a later step fills in. */
export function isLiteral(value: unknown): value is string {
  return typeof value === 'string' && !hasPlaceholder(value) && !value.includes('{{');
}

/** Why the API server would refuse this object name, if it would. */
export function nameProblem(name: unknown): string | undefined {
  if (name === undefined || name === null || typeof name === 'number') {
    return `the name must be a string, got ${name}`;
  }
  if (!isLiteral(name) || (name.length <= MAX_NAME_LENGTH && DNS_SUBDOMAIN.test(name))) {
    return undefined;
  }
  return (
    `the API server would refuse the name "${name}": ` +
    `use at most ${MAX_NAME_LENGTH} lowercase letters, digits, "-" and ".", with a letter or digit at each end`
  );
}

/** Why the API server would refuse this namespace, if it would. */
export function namespaceProblem(namespace: unknown): string | undefined {
  if (!isLiteral(namespace) || (namespace.length <= MAX_LABEL_LENGTH && DNS_LABEL.test(namespace))) {
    return undefined;
  }
  return (
    `the API server would refuse the namespace "${namespace}": ` +
    `use at most ${MAX_LABEL_LENGTH} lowercase letters, digits and "-", with a letter or digit at each end`
  );
}

/** Throws if the name or namespace of an object defined elsewhere cannot be right. */
export function checkReferencedName(kind: string, name: string, namespace?: string): void {
  const problem = nameProblem(name) ?? namespaceProblem(namespace);
  if (problem) {
    throw oneLineError(`cannot refer to this ${kind}: ${problem}`);
  }
}

/** Whether two namespaces are known to differ. One that is left to the deployment may turn out to be the other. */
export function namespacesDiffer(left: string | undefined, right: string | undefined): boolean {
  return left !== right && isLiteral(left) && isLiteral(right);
}

/** `text`, cut to fit, followed by a digest of `identity`. The result is a stored format: never change it. */
export function withDigest(text: string, identity: string, maxLength: number): string {
  const digest = createHash('sha256').update(identity).digest('hex').slice(0, 10);
  return `${text.slice(0, maxLength - digest.length - 1).replace(/[-.]+$/, '')}-${digest}`;
}

/** Shortens an object name to fit in a label value, which is limited to 63 characters. */
export function labelValueOf(name: string): string {
  return isLiteral(name) && name.length > MAX_LABEL_LENGTH ? withDigest(name, name, MAX_LABEL_LENGTH) : name;
}
