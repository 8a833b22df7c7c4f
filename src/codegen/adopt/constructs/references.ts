// What one object says of another: a Secret, a provider config, or a managed resource.
import { Context, Defined, expectFit, only, presentIn, someText } from './context';
import { SecretLookup } from '../../../catalog/lore/lore';
import { FieldPath } from '../../../model/manifest';
import { ModelObject } from '../../../model/model-object';
import { nameProblem, namespaceProblem } from '../../../model/names';
import { call, Code, data, enumMember, imported, joined, optional, optionalRecord, record } from '../code';

const POLICY_FIELDS = {
  resolve: { type: 'ResolvePolicy', values: ['Always', 'IfNotPresent'] },
  resolution: { type: 'ResolutionPolicy', values: ['Required', 'Optional'] },
};

export function variable(of: Defined): Code {
  return { form: 'variable', of };
}

/** A name and perhaps a namespace that the library accepts. */
export function namesIn(reference: unknown, path?: FieldPath): { name: string; namespace?: string } {
  const fields = presentIn(reference, path);
  const name = someText(fields.name, path);
  const namespace = fields.namespace === undefined ? undefined : someText(fields.namespace, path);
  expectFit(!nameProblem(name) && !namespaceProblem(namespace), path);
  return { name, namespace };
}

/** The managed resource that writes a Secret as its connection Secret. */
export function writerOf({ model }: Pick<Context, 'model'>, secret: ModelObject): ModelObject | undefined {
  const writers = model.needs(secret).filter(({ kind }) => kind === 'writer');
  return writers.find(({ to }) => model.managed(to)?.connectionSecret === secret)?.to;
}

/**
 * The `ISecret` for which the library writes this name and namespace.
 *
 * @param lookup how a namespaced owner writes it
 */
export function secretCode(context: Context, reference: unknown, lookup: SecretLookup, path?: FieldPath): Code {
  const { name, namespace } = namesIn(reference, path);
  const { object, model, chartNamespace } = context;
  const isLocal = object.namespaced && lookup === 'local';
  expectFit(isLocal ? namespace === undefined : namespace !== undefined, path);
  expectFit(!object.namespaced || lookup !== 'replaced' || (chartNamespace ?? namespace) === namespace, path);

  const secret = model.index.get(`/Secret/${namespace ?? chartNamespace ?? ''}/${name}`);
  const writer = context.defined(secret && writerOf(context, secret));
  if (writer?.family === 'managed') {
    return joined(variable(writer), '.connectionSecret');
  }
  const elsewhere = namespace === chartNamespace ? undefined : namespace;
  const code = call(imported('Secrets.fromName'), data(name), optionalRecord({ namespace: optional(elsewhere) }));
  return { form: 'shared', name, kind: 'Secret', code };
}

/** The two arguments of a factory that reads one key of a Secret. */
export function secretAndKey(context: Context, reference: unknown, lookup: SecretLookup): [Code, Code] {
  const { key } = only(reference, ['name', 'namespace', 'key']);
  return [secretCode(context, reference, lookup), data(someText(key))];
}

/** A `ReferencePolicy`. */
export function referencePolicy(policy: unknown, path: FieldPath): Code | undefined {
  if (policy === undefined) {
    return undefined;
  }
  const members = Object.entries(only(policy, Object.keys(POLICY_FIELDS), path)).map(([field, value]) => {
    const { type, values } = POLICY_FIELDS[field as keyof typeof POLICY_FIELDS];
    expectFit(values.includes(value as string), [...path, field]);
    return [field, enumMember(type, value as string)] as const;
  });
  return record(members);
}

/** Whether the library writes the reference's namespace as it is. It leaves out that of the referring object. */
export function keepsNamespace({ object, chartNamespace }: Context, namespace: string | undefined): boolean {
  return namespace === undefined || (object.namespaced === true && namespace !== chartNamespace);
}

/** The construct of a reference's target, if the referring object can take it. */
export function referableConstruct(context: Context, target: ModelObject | undefined): Defined | undefined {
  const defined = context.defined(target);
  return defined?.family === 'managed' && target?.namespaced === context.object.namespaced ? defined : undefined;
}
