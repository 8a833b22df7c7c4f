import { otherFields } from './configs';
import { Construct, Context, expectFit, isTextList, isTextMap, only, orElse, presentIn, someText } from './context';
import { construction, expectOnlySpec, metadataProp } from './metadata';
import { namesIn, variable } from './references';
import { Fields } from '../../../model/manifest';
import { ModelObject } from '../../../model/model-object';
import { isQualifiedPackage } from '../../../model/names';
import { sameValue } from '../../../model/parameters/same-value';
import { call, Code, data, imported, Members, optional, optionalRecord, record } from '../code';

const GROUP = 'pkg.crossplane.io';
const RUNTIME_CONFIG = 'DeploymentRuntimeConfig';

export function isRuntimeConfig({ group, kind }: ModelObject): boolean {
  return group === GROUP && kind === RUNTIME_CONFIG;
}

export function writeProvider(context: Context): Construct {
  const { object, id } = context;
  expectOnlySpec(context);
  const { package: name, ...fields } = presentIn(object.spec);
  expectFit(object.version === 'v1' && isQualifiedPackage(someText(name)));
  const { runtimeConfigRef, ...others } = fields;
  const runtimeConfig = orElse(() => runtimeConfigNamed(context, namesIn(only(runtimeConfigRef, ['name'])).name));
  const type = imported('Provider');
  const props = {
    metadata: metadataProp(context),
    package: data(name),
    runtimeConfig,
    spec: otherFields(runtimeConfig ? others : fields),
  };
  return { family: 'crossplane', type, code: construction(type, id, record(props)) };
}

function runtimeConfigNamed(context: Context, name: string): Code {
  const defined = context.defined(context.model.index.find({ group: GROUP, kind: RUNTIME_CONFIG, name }));
  return defined?.family === 'runtime-config'
    ? variable(defined)
    : call(imported(`${RUNTIME_CONFIG}.fromName`), data(name));
}

export function writeRuntimeConfig(context: Context): Construct {
  const { object, id } = context;
  expectOnlySpec(context);
  expectFit(object.version === 'v1beta1');
  const spec = only(object.manifest.spec, ['serviceAccountTemplate', 'deploymentTemplate']);
  const type = imported(RUNTIME_CONFIG);
  const props = optionalRecord({
    metadata: metadataProp(context),
    ...(spec.serviceAccountTemplate === undefined ? {} : serviceAccountProps(spec.serviceAccountTemplate)),
    ...(spec.deploymentTemplate === undefined ? {} : deploymentProps(spec.deploymentTemplate)),
  });
  return { family: 'runtime-config', type, code: construction(type, id, props) };
}

function serviceAccountProps(template: unknown): Members {
  const { name, annotations } = only(only(template, ['metadata']).metadata, ['name', 'annotations']);
  expectFit((name ?? annotations) && isTextMap(annotations ?? {}));
  return {
    serviceAccountName: name === undefined ? undefined : data(someText(name)),
    serviceAccountAnnotations: optional(annotations),
  };
}

function deploymentProps(deployment: unknown): Members {
  const { replicas, selector, template } = only(only(deployment, ['spec']).spec, ['replicas', 'selector', 'template']);
  expectFit(sameValue(selector, {}) && typeof (replicas ?? 1) === 'number');
  const { metadata, spec } = only(template, ['metadata', 'spec']);
  const labels = metadata === undefined ? undefined : only(metadata, ['labels']).labels;
  expectFit(metadata === undefined || isTextMap(labels));
  const { containers, ...pod } = presentIn(spec);
  expectFit(Array.isArray(containers) && containers.length === 1);
  const { name, args, ...container }: Fields = presentIn(containers[0]);
  const isFilled = (items: unknown): boolean => items === undefined || (Array.isArray(items) && items.length > 0);
  expectFit(name === 'package-runtime' && isTextList(args ?? []) && isFilled(args) && isFilled(container.env));
  const props = {
    args: optional(args),
    replicas: optional(replicas),
    podLabels: optional(labels),
    podSpec: otherFields(pod),
    container: otherFields(container),
  };
  // Without any of these, the class writes no template.
  expectFit(optionalRecord(props));
  return props;
}
