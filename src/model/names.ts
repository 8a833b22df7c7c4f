import { createHash } from 'node:crypto';
import { hasPlaceholder } from './manifest';
import { type Identity, keyOf } from './model-object';

const MAX_NAME_LENGTH = 253;
/** This is less than the API server's limit, to leave room for the file name that cdk8s may build from it. */
const MAX_USAGE_NAME_LENGTH = 200;
const MAX_LABEL_LENGTH = 63;
const DNS_LABEL = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/;
const DNS_SUBDOMAIN = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/;
const QUALIFIED_PACKAGE = /^[^./\s]+(\.[^./\s]+)+(\/[^/:@\s]+)+(:[^:@\s]+(@sha256:\S+)?|@sha256:\S+)$/;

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

/** The name of a Usage: readable, and unique to the two ends. It is a stored format: changing it replaces every Usage. */
export function usageNameOf(of: Identity, by: Identity | undefined): string {
  const words = by ? [by.kind, by.name, 'uses', of.kind, of.name] : ['protect', of.kind, of.name];
  const readable = words
    .map(kebabCase)
    .join('-')
    .replace(/[^a-z0-9]+/g, '-');
  return withDigest(readable, `${by ? keyOf(by) : ''} ${keyOf(of)}`, MAX_USAGE_NAME_LENGTH);
}

/** Whether Crossplane 2 takes this package, which needs a registry, and a tag or a digest. */
export function isQualifiedPackage(name: string): boolean {
  return !isLiteral(name) || QUALIFIED_PACKAGE.test(name);
}
