import { cloudOf, legacyGroupOf } from '../../catalog/groups';
import { EXTERNAL_NAME_ANNOTATION } from '../../model/keys';
import { Managed } from '../../model/managed';
import { hasPlaceholder } from '../../model/manifest';
import { Rule } from '../rule';

/** EC2 kinds whose id is a prefix and hexadecimal digits, such as `vpc-0a1b2c3d`. */
const EC2_ID_KINDS: ReadonlySet<string> = new Set([
  'VPC',
  'Subnet',
  'SecurityGroup',
  'Instance',
  'InternetGateway',
  'NATGateway',
  'RouteTable',
  'EIP',
  'EBSVolume',
  'NetworkACL',
  'NetworkInterface',
  'LaunchTemplate',
  'TransitGateway',
  'VPCEndpoint',
  'VPCPeeringConnection',
  'VPNGateway',
  'AMI',
]);

/** The ids of other common kinds, by service and kind. */
const ID_SHAPES: readonly (readonly [RegExp, RegExp])[] = [
  [/^kms\.aws\.\S+\/Key$/, /^(arn:|mrk-|[0-9a-f]{4,}-)/],
  [/^route53\.aws\.\S+\/Zone$/, /^(\/hostedzone\/)?Z[A-Z0-9]+$/],
  [/^cloudfront\.aws\.\S+\/Distribution$/, /^E[A-Z0-9]+$/],
  [/^efs\.aws\.\S+\/(FileSystem|MountTarget|AccessPoint)$/, /^fs(mt|ap)?-[0-9a-f]+$/],
  [/^sqs\.aws\.\S+\/Queue$/, /^https?:/],
  [/^rds\.aws\.\S+\/Instance$/, /^db-[A-Z0-9]+$/],
  [/^cognitoidp\.aws\.\S+\/UserPool$/, /^[a-z0-9-]+_\w+$/],
  [/^organizations\.aws\.\S+\/Account$/, /^\d+$/],
  [
    /^(acm\.aws\.\S+\/Certificate|elbv2\.aws\.\S+\/LB(Listener|ListenerRule|TargetGroup)?|secretsmanager\.aws\.\S+\/Secret)$/,
    /^arn:/,
  ],
  [/^cloudplatform\.gcp\.\S+\/Folder$/, /^(folders\/)?\d+$/],
];

/** How each cloud's full ids begin. */
const FULL_IDS: Readonly<Record<string, RegExp>> = {
  aws: /^arn:aws/,
  gcp: /^projects\/[^/]+\//,
  azure: /^\/subscriptions\//i,
};

export const externalNameInvented: Rule = {
  id: 'external-name-invented',
  severity: 'warning',
  summary: 'Where the cloud assigns the id, an external name of your own choosing loses the link to the resource.',
  *check(model) {
    for (const resource of model.annotatedResources) {
      const { object, writtenExternalName: name } = resource;
      if (
        resource.naming === 'name' &&
        name &&
        !object.metadata.uid &&
        FULL_IDS[cloudOf(object.group) ?? '']?.test(name)
      ) {
        yield {
          objects: [object],
          field: ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION],
          outcome: 'stuck',
          message: `${object} has a full id as its external name, but this kind takes the plain name and builds the id itself, so nothing may be found`,
          fix: `write only the name, ${JSON.stringify(name.split(/[/:]/).at(-1))}, and the rest as parameters`,
        };
      }
      if (
        resource.naming !== 'provider' ||
        !name ||
        hasPlaceholder(name) ||
        object.metadata.uid ||
        couldBeId(resource, name)
      ) {
        continue;
      }
      yield {
        objects: [object],
        field: ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION],
        outcome: resource.allows('Create') ? 'leaked' : 'stuck',
        message: `${object} has the external name ${JSON.stringify(name)}, which does not look like an id that the cloud assigned: ${
          resource.allows('Create')
            ? 'the provider replaces it with the real id, the next sync puts it back, and the resource is lost'
            : 'nothing will be found under it'
        }`,
        fix: 'write the id of an existing resource, or remove the annotation and name a new one through its parameters or tags',
      };
    }
  },
};

function couldBeId({ object, forProvider, references }: Managed, name: string): boolean {
  if (cloudOf(object.group) === 'aws' && object.group.startsWith('ec2.') && EC2_ID_KINDS.has(object.kind)) {
    return /^[a-z-]+-[0-9a-f]+$/.test(name) && /\d/.test(name);
  }
  const shape = ID_SHAPES.find(([type]) => type.test(`${legacyGroupOf(object.group)}/${object.kind}`))?.[1];
  if (shape) {
    return shape.test(name);
  }
  // Other ids are often built from parameters or from a parent's name. Plain words that come from neither are made up.
  if (!/^[a-z]+(-[a-z]+)*$/.test(name) || references.length || Object.keys(forProvider).length < 2) {
    return true;
  }
  return Object.values(forProvider).some((value) => typeof value === 'string' && name.includes(value.toLowerCase()));
}
