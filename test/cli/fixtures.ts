import { dump } from 'js-yaml';

/** One error, `misspelled-kind`, on line 2. */
export function faultyVpc(name = 'main'): string {
  return `apiVersion: ec2.aws.m.upbound.io/v1beta1\nkind: Vpc\nmetadata:\n  name: ${name}\n  namespace: shop\n`;
}

export const HARMLESS = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\n';

export const yamlOf = (...manifests: object[]) => manifests.map((manifest) => dump(manifest)).join('---\n');
