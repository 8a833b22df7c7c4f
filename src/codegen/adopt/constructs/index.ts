import { writeApiObject } from './api-object';
import { writeConfig } from './configs';
import { Construct, Context, expectFit, orElse } from './context';
import { writeManaged } from './managed';
import { construction, expectOnlySpec, metadataProp } from './metadata';
import { isRuntimeConfig, writeProvider, writeRuntimeConfig } from './packages';
import { TypedValues } from './typed-values';
import { writeUsage } from './usages';
import { scopeOf } from '../../../model/scope';
import { UsageLink } from '../../../model/views/usages';
import { imported, optional, record } from '../code';

/** The most specific construct that writes exactly the object's manifest. An ApiObject always does. */
export function writeConstruct(context: Context): Construct {
  return orElse(
    () => ownConstruct(context),
    ({ field }) => {
      const construct = writeApiObject(context);
      const reason = field && `The construct for this kind cannot write ${field} as it is in the manifest.`;
      return { ...construct, comment: reason ?? construct.comment };
    },
  );
}

function ownConstruct(context: Context): Construct {
  const { object, model } = context;
  const { apiVersion, kind, namespaced } = object;
  expectFit(namespaced === (scopeOf({ apiVersion, kind }, 'catalogued') ?? namespaced));
  switch (object.role) {
    case 'managed':
      return writeManaged(context, model.managed(object)!);
    case 'config':
      return writeConfig(context);
    case 'usage':
      return writeUsage(context, new UsageLink(object, model.index));
    case 'provider':
      return writeProvider(context);
    case 'composite':
      return writeComposite(context);
    default:
      expectFit(isRuntimeConfig(object));
      return writeRuntimeConfig(context);
  }
}

function writeComposite(context: Context): Construct {
  const { object, id, kinds } = context;
  expectOnlySpec(context);
  const metadata = metadataProp(context);
  return orElse(
    (): Construct => {
      const type = kinds.classOf(object);
      expectFit(type?.specSchema && object.manifest.spec);
      const props = record({ metadata, spec: new TypedValues(context, type).spec(object.spec) });
      return { family: 'crossplane', type: type.code, code: construction(type.code, id, props) };
    },
    ({ field }): Construct => {
      const type = imported('CrossplaneObject');
      const props = record({
        apiVersion: optional(object.apiVersion),
        kind: optional(object.kind),
        namespaced: object.namespaced ? undefined : 'false',
        metadata,
        spec: optional(object.manifest.spec),
      });
      const comment = field && `The class of this kind cannot write ${field} as it is in the manifest.`;
      return { family: 'crossplane', type, code: construction(type, id, props), comment };
    },
  );
}
