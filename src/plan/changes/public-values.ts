import { isBuiltIn } from '../../catalog/built-in';
import { KindFacts } from '../../catalog/facts';
import { loreOf } from '../../catalog/lore/kind-lore';
import { memoizedWeakly } from '../../catalog/memoized';
import { OPEN_FIELDS } from '../../catalog/open-fields';
import { FieldPath } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { ACTIONS } from '../../model/views/policies';

// Everything here lists what may be shown. A place that is missing from these lists is hidden, so an omission leaks
// nothing.

/** Places that Kubernetes or Crossplane defines on an object of any kind. */
const COMMON_PLACES = anyOf(
  /apiVersion|kind|type|immutable|metadata\.(name|generateName|finalizers|(labels|ownerReferences)\.[^.]+)/,
  /spec\.(providerConfigRef|writeConnectionSecretToRef|publishConnectionDetailsTo)\.(kind|name|namespace)/,
  /spec\.(crossplane\.)?composition(Revision)?(Ref\.name|Selector\.matchLabels\.[^.]+|UpdatePolicy)/,
);

/** Places that mean the same in every provider. */
const MANAGED_PLACES = anyOf(
  /spec\.(for|init)Provider\.(region|location|zone|project|resourceGroupName|database|schema)/,
  /spec\.(for|init)Provider\.\w+(Refs?\.(name|namespace|key)|Selector\.matchLabels\.[^.]+)/,
);

/** What identifies the object inside a resource that wraps one. */
const WRAPPED_IDENTITY = anyOf(/spec\.forProvider\.manifest\.(apiVersion|kind|metadata\.(name|namespace))/);

/** The annotations that Crossplane, the delivery engines and this library read. */
const KNOWN_ANNOTATION =
  /^(crossplane\.io|cdk8s-crossplane|argocd\.argoproj\.io|kustomize\.toolkit\.fluxcd\.io|helm\.sh|kapp\.k14s\.io)\//;

/** The API groups of Kubernetes and of Crossplane's core. */
const CORE_GROUP = anyOf(
  /|apps|batch|autoscaling|policy/,
  /(rbac\.authorization|networking|storage|scheduling|admissionregistration|apiextensions)\.k8s\.io/,
  /(pkg|apiextensions|protection|ops)\.crossplane\.io/,
);

/** The fields of those groups that take any content. `OPEN_FIELDS` has some more, such as `annotations`. */
const OPEN_CORE_FIELD = anyOf(/data|binaryData|stringData|defaultData|base|patches|input|config|default|example/);

/** Maps whose values are there to be listed and searched. */
const LABELS = anyOf(/tags|labels|matchLabels|nodeSelector|userLabels|resourceLabels|limits|requests/);

/** The last word of a field that names, places, sizes or classifies something. */
const DESCRIBING_WORDS: ReadonlySet<string> = new Set(
  `access account acl action address algorithm ami architecture arn behavior block bucket capacity category cidr class
  cluster database description domain effect encryption engine extension family format group handler host hostname id
  identifier image interval kind layer level location method mode mutability name namespace network of package period
  permission plan platform plural policy port prefix privilege project protocol range reason region resolution resolve
  resource role runtime schedule schema scope size sku source state status step strategy subnetwork table tier timeout
  ttl type unit user username verb version visibility window zone`.split(/\s+/),
);

/** Ids that are part of a credential, such as an access key id. */
const PART_OF_LOGIN = /(accessKey|external|password|secret|token)Id$/i;

/** A name or a short phrase. A document, a script, a URL or a setting such as `a=b` can have a credential inside. */
const PLAIN_TEXT = /^(?!.*:\/\/)(?!.*:.*@(?!sha256:))[\p{L}\p{N} _.,:/*+@()'-]{0,256}$/u;

/** Values that say what Crossplane may do, wherever they stand. */
const POLICY_WORDS: readonly unknown[] = [...ACTIONS, '*', 'Orphan', 'Foreground', 'Background'];

/** A number below this is too easily guessed to be a password or a PIN. */
const SMALL_NUMBER = 1000;

/**
 * Whether a scalar, or a list of scalars, can be printed where anyone may read it. Its place in the object decides:
 * nothing tells a password from another text.
 */
export function isPublicValue(object: ModelObject, path: FieldPath, value: unknown): boolean {
  const fields = path.filter((step) => typeof step === 'string');
  return (Array.isArray(value) ? value : [value]).every((item) => {
    if (typeof item === 'number' || typeof item === 'bigint') {
      const isSmall = Number.isInteger(item) && Math.abs(Number(item)) < SMALL_NUMBER;
      return isSmall || isPublicPlace(object, fields) || isTypedNumber(object, fields);
    }
    if (typeof item === 'string' && item !== '' && !POLICY_WORDS.includes(item)) {
      return isPublicPlace(object, fields) && (isKnownAnnotation(fields) || PLAIN_TEXT.test(item));
    }
    return true;
  });
}

/** The answers are cached, because a plan asks the same question for every edited object of a kind. */
const publicPlacesOf = memoizedWeakly((_facts: KindFacts) => new Map<string, boolean>());

function isPublicPlace(object: ModelObject, fields: readonly string[]): boolean {
  const answers = object.facts && publicPlacesOf(object.facts);
  const key = JSON.stringify(fields);
  const answer = answers?.get(key) ?? judgePlace(object, fields);
  answers?.set(key, answer);
  return answer;
}

function judgePlace(object: ModelObject, fields: readonly string[]): boolean {
  const place = fields.map((field) => field.replaceAll('.', '_')).join('.');
  if (COMMON_PLACES.test(place) || isKnownAnnotation(fields)) {
    return true;
  }
  if (object.role === 'managed' && MANAGED_PLACES.test(place)) {
    return true;
  }
  if (loreOf(object).delivers === 'manifest' && WRAPPED_IDENTITY.test(place)) {
    return true;
  }
  const [field, parent = ''] = [...fields].reverse();
  if (LABELS.test(parent)) {
    return isTypedField(object, fields.slice(0, -1));
  }
  const namesSecretKey = field === 'key' && parent.endsWith('Ref');
  return isTypedField(object, fields) && (namesSecretKey || (describes(field) && !PART_OF_LOGIN.test(field)));
}

function isKnownAnnotation([block, map, key, ...below]: readonly string[]): boolean {
  return block === 'metadata' && map === 'annotations' && KNOWN_ANNOTATION.test(key) && !below.length;
}

/** Whether the field was named by the authors of a kind that we know, and not by the user. */
function isTypedField(object: ModelObject, fields: readonly string[]): boolean {
  const parents = fields.slice(0, -1);
  if (parents.some((field) => field === 'value' || (OPEN_FIELDS.has(field) && !isObjectMetadata(object, field)))) {
    return false;
  }
  return CORE_GROUP.test(object.group) ? !parents.some((field) => OPEN_CORE_FIELD.test(field)) : isBuiltIn(object);
}

/** To Kubernetes `metadata` is a typed block, while to a cloud it is a map that often has a startup script. */
function isObjectMetadata(object: ModelObject, field: string): boolean {
  return field === 'metadata' && CORE_GROUP.test(object.group);
}

/** The `value` of a name and value pair takes anything, as does a list of arguments. */
function isTypedNumber(object: ModelObject, fields: readonly string[]): boolean {
  return isTypedField(object, fields) && !/(values?|data|args|arguments|command)$/i.test(fields.at(-1)!);
}

function describes(field: string): boolean {
  const lastWord = /([A-Z]+s?|[A-Z]?[a-z]+)\d*$/.exec(field.slice(-32))?.[1].toLowerCase() ?? '';
  return [lastWord, lastWord.replace(/s$/, ''), lastWord.replace(/es$/, '')].some((word) => DESCRIBING_WORDS.has(word));
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(`^(?:${patterns.map(({ source }) => source).join('|')})$`);
}
