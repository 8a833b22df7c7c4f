import { sameValue } from './same-value';
import { Refusal } from '../../catalog/lore/cloud-lore';

/** Whether two values of a field mean the same to its provider. `unsure`: they differ, but may be two names for one thing. */
export type Likeness = 'same' | 'different' | 'unsure';

const PROTOCOL_NUMBERS: ReadonlyMap<string, string> = new Map([
  ['all', '-1'],
  ['icmp', '1'],
  ['tcp', '6'],
  ['udp', '17'],
  ['icmpv6', '58'],
]);

/** The text in one fixed spelling, for a field that the provider reads in this way. */
export function canonicalText(text: string, refusal: Refusal | undefined): string {
  switch (refusal) {
    case 'case':
      return text.toLowerCase();
    case 'location':
      return text.toLowerCase().replaceAll(' ', '');
    case 'dnsName':
    case 'normalized':
      return text.toLowerCase().replace(/\.$/, '');
    case 'ipProtocol':
      return PROTOCOL_NUMBERS.get(text.toLowerCase()) ?? text.toLowerCase();
    case 'alias':
      // A link's host and API version, as in https://www.googleapis.com/compute/v1/, say nothing of its target.
      return text.replace(/^(https:)?\/\/[^/]+\/(.*?\/)?(?=projects\/)/, '');
    default:
      return text;
  }
}

export function compareSpellings(left: string, right: string, refusal: Refusal | undefined): Likeness {
  const [one, other] = [left, right].map((text) => canonicalText(text, refusal)).sort((a, b) => a.length - b.length);
  if (one === other) {
    return 'same';
  }
  switch (refusal) {
    case 'json':
      return isSameJson(one, other) ? 'same' : 'different';
    case 'alias':
      return compareAliases(one, other);
    case 'dnsName':
      // A record's name may be written with or without that of its zone.
      return other.startsWith(`${one}.`) ? 'unsure' : 'different';
    case 'normalized':
      return isSameJson(left, right) ? 'same' : 'unsure';
    case 'ipProtocol':
      // A less common protocol has a name and a number too.
      return /^[a-z]/.test(one) === /^[a-z]/.test(other) ? 'different' : 'unsure';
    default:
      return 'different';
  }
}

const NUMBER_OR_VERSION = /^(\d+|latest|[0-9a-f]{32})$/;

function compareAliases(shorter: string, longer: string): Likeness {
  if (longer.endsWith(`/${shorter}`)) {
    return 'same';
  }
  const [steps, otherSteps] = [shorter.split('/'), longer.split('/')];
  const mayBeOne = (step: string, position: number): boolean =>
    step === otherSteps[position] || [step, otherSteps[position]].some((text) => NUMBER_OR_VERSION.test(text));
  // An image's name begins with that of its family, and a project has both a name and a number.
  const isUnsure = steps.length !== otherSteps.length || longer.startsWith(`${shorter}-v`) || steps.every(mayBeOne);
  return isUnsure ? 'unsure' : 'different';
}

function isSameJson(left: string, right: string): boolean {
  try {
    return sameValue(JSON.parse(left), JSON.parse(right));
  } catch {
    return false;
  }
}
