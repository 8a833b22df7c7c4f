// The API server takes time to install a CRD in proportion to its size. This leaves out what cannot affect its verdict.
const OPEN = { 'type': 'object', 'x-kubernetes-preserve-unknown-fields': true };

/** The CRD with only the parts of its schemas that these manifests reach. */
export function cutDown(crd, manifests) {
  const { group, names } = crd.spec;
  const versions = crd.spec.versions.flatMap((version) => {
    const own = manifests.filter(
      ({ apiVersion, kind }) => apiVersion === `${group}/${version.name}` && kind === names.kind,
    );
    const openAPIV3Schema = own.length ? reachedBy(own, version.schema.openAPIV3Schema) : OPEN;
    return own.length || version.storage ? [{ ...version, schema: { openAPIV3Schema } }] : [];
  });
  return { ...crd, spec: { ...crd.spec, versions } };
}

/** Every field beside a written one stays, with its type, so that it is still known and CEL rules can ask for it. */
function reachedBy(written: any[], { description: _, ...schema }: any, name?: string) {
  const values = [...written, schema.default].filter((value) => value !== undefined && value !== null);
  // The rules for required parameters ask for the fields of initProvider, even if it is not written.
  if (!values.length && name !== 'initProvider') {
    return schema.type === 'array' ? { type: 'array', items: OPEN } : schema.type === 'object' ? OPEN : schema;
  }
  if (schema.items) {
    schema.items = reachedBy(values.flat(), schema.items);
  }
  if (schema.properties) {
    const fields = Object.entries(schema.properties).map(([field, child]) => [
      field,
      reachedBy(
        values.map((value) => value[field]),
        child,
        field,
      ),
    ]);
    schema.properties = Object.fromEntries(fields);
  }
  return schema;
}
