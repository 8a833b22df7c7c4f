import * as fs from 'fs';
import * as path from 'path';
import { loadAll } from 'js-yaml';
import { globSync } from 'tinyglobby';
import { KubeObject } from './api';

let allFiles: string[] | undefined;

/** The CRD files whose names, which are `<group>_<plural>.yaml`, pass the test. */
function crdFiles(isWanted: (name: string) => boolean): string[] {
  const data = process.env.CROSSPLANE_DATA;
  if (!data || !fs.existsSync(path.join(data, 'crds'))) {
    throw new Error('set CROSSPLANE_DATA to the folder that holds crds/, the CRDs of the real providers');
  }
  allFiles ??= globSync('crds/*/*.yaml', { cwd: data, absolute: true });
  return allFiles.filter((file) => isWanted(path.basename(file)));
}

function read(text: string): KubeObject {
  const crd = loadAll(text).find(Boolean) as KubeObject;
  // Conversion is a webhook of the provider, which does not run here.
  return { ...crd, spec: { ...crd.spec, conversion: undefined } };
}

/** The config and usage CRDs of every real provider. */
export function realConfigCrds(): KubeObject[] {
  return crdFiles((name) => /_(providerconfigs|clusterproviderconfigs|providerconfigusages)\.yaml$/.test(name)).map(
    (file) => read(fs.readFileSync(file, 'utf8')),
  );
}

/** The real CRDs for the kinds of these objects, where there are any. */
export function realCrdsFor(objects: KubeObject[]): KubeObject[] {
  const kinds = new Map(
    objects.map(({ apiVersion, kind }) => [`${apiVersion.split('/')[0]} ${kind}`, [apiVersion.split('/')[0], kind]]),
  );
  return [...kinds.values()].flatMap(([group, kind]) =>
    crdFiles((name) => name.startsWith(`${group}_${kind.toLowerCase().slice(0, -2)}`))
      .map((file) => fs.readFileSync(file, 'utf8'))
      .filter((text) => text.includes(`\n    kind: ${kind}\n`))
      .map(read),
  );
}
