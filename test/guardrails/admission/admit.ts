// Judges a request as the API server's ValidatingAdmissionPolicy plugin does. test/cluster asks the real one.
import { celEvaluator } from './cel';

export interface Request {
  readonly operation: 'CREATE' | 'UPDATE' | 'DELETE';
  readonly object?: any;
  readonly oldObject?: any;
  /** Such as `{ propagationPolicy: 'Foreground' }`. */
  readonly options?: object;
  readonly dryRun?: boolean;
  readonly subResource?: string;
}

export interface Cluster {
  readonly objects?: readonly any[];
  /** Kinds that are installed though no object has them, as `apiVersion/Kind`. */
  readonly emptyKinds?: readonly string[];
}

/**
 * The message with which one of the policies refuses the request, or undefined if none does.
 *
 * An expression that fails throws, whatever the failurePolicy: with Ignore, the API server would let the request
 * through. So does a field of a policy that this function does not implement.
 *
 * @param installed policies and their bindings
 */
export function refusalOf(installed: readonly any[], cluster: Cluster, request: Request): string | undefined {
  const bindings = installed.filter(({ kind }) => kind === 'ValidatingAdmissionPolicyBinding');
  const refusals = bindings.flatMap(({ spec: binding }) => {
    const policy = installed.find(
      ({ kind, metadata }) => kind === 'ValidatingAdmissionPolicy' && metadata.name === binding.policyName,
    ).spec;
    allowOnly(binding, 'policyName validationActions paramRef matchResources');
    allowOnly(policy, 'failurePolicy paramKind matchConstraints matchConditions variables validations');
    if (!matches(policy.matchConstraints, request) || !matches(binding.matchResources ?? {}, request)) {
      return [];
    }
    const params = paramsOf(policy, binding, cluster, request);
    if (typeof params === 'string') {
      return policy.failurePolicy === 'Ignore' ? [] : [params];
    }
    const failures = params.flatMap((each) => failuresOf(policy, each, request));
    return binding.validationActions.includes('Deny') ? failures : [];
  });
  return refusals[0];
}

function allowOnly(fields: object, implemented: string) {
  const other = Object.keys(fields).find((field) => !implemented.split(' ').includes(field));
  if (other) {
    throw new Error(`this evaluator does not implement ${other}`);
  }
}

/** What the API server knows of a request before it looks at the objects. */
function attributesOf({ operation, object, oldObject, options = {}, dryRun = false, subResource }: Request) {
  const { apiVersion, kind, metadata } = object ?? oldObject;
  const [version, group = ''] = apiVersion.split('/').reverse();
  const resource = `${kind.toLowerCase().replace(/y$/, 'ie').replace(/s$/, 'se')}s`;
  return {
    operation,
    options,
    dryRun,
    subResource,
    name: metadata.name,
    // A request for a Namespace counts as being in it.
    namespace: kind === 'Namespace' ? metadata.name : metadata.namespace,
    kind: { group, version, kind },
    resource: { group, version, resource },
  };
}

function matches(constraints, request: Request): boolean {
  allowOnly(constraints, 'resourceRules objectSelector');
  const { operation, resource, subResource } = attributesOf(request);
  const has = (list: string[], value: string) => list.includes('*') || list.includes(value);
  const fits = (rule) => {
    allowOnly(rule, 'operations apiGroups apiVersions resources');
    const fitsResource = rule.resources.some((entry: string) => {
      const [main, sub = ''] = entry.split('/');
      return has([main], resource.resource) && has([sub], subResource ?? '');
    });
    return (
      fitsResource &&
      has(rule.operations, operation) &&
      has(rule.apiGroups, resource.group) &&
      has(rule.apiVersions, resource.version)
    );
  };
  const isSelected = (object) => object && selects(constraints.objectSelector ?? {}, object);
  return (constraints.resourceRules?.some(fits) ?? true) && [request.object, request.oldObject].some(isSelected);
}

function selects(selector, { metadata }): boolean {
  allowOnly(selector, 'matchLabels');
  return Object.entries(selector.matchLabels ?? {}).every(([key, value]) => metadata.labels?.[key] === value);
}

/** The objects to evaluate the policy with, or why the binding cannot be used. */
function paramsOf({ paramKind }, { paramRef }, cluster: Cluster, request: Request): unknown[] | string {
  if (!paramKind || !paramRef) {
    return [null];
  }
  const typeOf = ({ apiVersion, kind }) => `${apiVersion}/${kind}`;
  const ofKind = (cluster.objects ?? []).filter((object) => typeOf(object) === typeOf(paramKind));
  if (!ofKind.length && !cluster.emptyKinds?.includes(typeOf(paramKind))) {
    return `the kind ${typeOf(paramKind)} is not installed`;
  }
  const isNamespaced = ofKind.some(({ metadata }) => metadata.namespace);
  const namespace = paramRef.namespace ?? (isNamespaced ? attributesOf(request).namespace : undefined);
  if (ofKind.length && isNamespaced !== (namespace !== undefined)) {
    return `the binding does not fit the scope of ${typeOf(paramKind)}`;
  }
  const found = ofKind
    .filter(({ metadata }) => metadata.namespace === namespace)
    .filter((object) => (paramRef.name ? object.metadata.name === paramRef.name : selects(paramRef.selector, object)));
  return found.length || paramRef.parameterNotFoundAction === 'Allow' ? found : 'no params were found';
}

function failuresOf(policy, params: unknown, request: Request): string[] {
  const { object = null, oldObject = null } = request;
  const inputs = { object, oldObject, params, request: attributesOf(request) };
  const evaluate = celEvaluator(inputs, policy.variables);
  const isTrue = (result: unknown, expression: string) => {
    if (typeof result !== 'boolean') {
      throw new Error(`the result is not a boolean: ${expression}`);
    }
    return result;
  };
  // Match conditions are evaluated before there are any variables.
  if (policy.matchConditions?.some(({ expression }) => !isTrue(celEvaluator(inputs)(expression), expression))) {
    return [];
  }
  return policy.validations
    .filter(({ expression }) => !isTrue(evaluate(expression), expression))
    .map(({ message, messageExpression }) => {
      const text = messageExpression ? evaluate(messageExpression) : message;
      if (typeof text !== 'string' || !text.trim() || text.includes('\n')) {
        throw new Error(`the message is not one line of text: ${messageExpression ?? message}`);
      }
      return text;
    });
}
