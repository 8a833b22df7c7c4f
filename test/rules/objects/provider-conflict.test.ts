import { provider } from '../../fixtures';
import { ruleTable } from '../table';

const p = (name, image) => provider(name, `${image}:v1`);

ruleTable('provider-conflict', [
  [
    'one family, one source',
    [p('a', 'a.io/x/provider-aws-s3'), p('b', 'a.io/x/provider-aws-iam'), p('c', 'b.io/y/provider-helm')],
    [],
  ],
  ['a name that is filled in later', [p('a', 'a.io/x/provider-helm'), p('${NAME}', 'a.io/x/provider-helm')], []],
  [
    'one package twice',
    [p('a', 'a.io/x/provider-helm'), p('b', 'b.io/x/provider-helm')],
    ['error stuck Provider/a Provider/b'],
  ],
  [
    'namesakes from two publishers',
    [p('a', 'a.io/x/provider-acme'), p('b', 'a.io/y/provider-acme')],
    ['warning stuck Provider/a Provider/b'],
  ],
  [
    'one family, two sources',
    [p('a', 'a.io/x/provider-gcp-sql'), p('b', 'b.io/x/provider-gcp-dns')],
    ['warning stuck Provider/a Provider/b'],
  ],
  [
    'the monolith and a member',
    [p('a', 'a.io/upbound/provider-aws'), p('b', 'a.io/upbound/provider-aws-s3')],
    ['warning stuck Provider/a Provider/b'],
  ],
  [
    'the community provider and a member',
    [p('a', 'a.io/crossplane-contrib/provider-aws'), p('b', 'a.io/upbound/provider-aws-s3')],
    [],
  ],
  [
    'two major versions',
    [provider('a', 'a.io/x/provider-aws-s3:v1.2.0'), provider('b', 'a.io/x/provider-aws-iam:v2.0.0')],
    ['warning stuck Provider/a Provider/b'],
  ],
]);
