import { objectOf } from '../../../src/model/classify';
import { Composition } from '../../../src/render/composition';
import { statusChangeTest } from '../../../src/render/pipeline/status-reads';

const template = (text, more?) => ({ kind: 'GoTemplate', source: 'Inline', inline: { template: text }, ...more });
const patch = (written) => ({ kind: 'Resources', resources: [{ name: 'a', base: {}, patches: [written] }] });
const seesVpcId = (input) => {
  const manifest = {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    spec: { pipeline: [{ step: 'one', input }] },
  };
  return statusChangeTest(Composition.of(objectOf(manifest)), false)({}, { vpcId: 'vpc-1' });
};

test.each([
  template('{{ $xr := .observed.composite.resource }}{{ $xr.spec | toJson }}'),
  template('status:\n  vpcId: {{ $vpc.status.atProvider.id }}'),
  template('status:\n  vpcId: {{ dig "status" "atProvider" "id" "" $vpc }}'),
  template('status:\n  vpcId: {{ dig "resources" $name "resource" "status" "atProvider" "id" "" $.observed | quote }}'),
  patch({ type: 'ToCompositeFieldPath', fromFieldPath: 'status.atProvider.id', toFieldPath: 'status.vpcId' }),
])('a step that only writes the field does not run again: %j', (input) => {
  expect(seesVpcId(input)).toBe(false);
});

test.each([
  template('{{ if $xr.status.vpcId }}'),
  template('{{ dig "status" "vpcId" "" $xr }}'),
  template('{{ printf "}}%s"\n  $xr.status.vpcId }}'),
  template('{{ index $xr.status $key }}'),
  template('{{ if $xr.status }}'),
  template('{{ $xr := .observed.composite.resource }}{{ toJson $xr }}'),
  template('{{ .observed.composite | toYaml }}'),
  template('{{ toJson . }}'),
  template('{{ .observed | toJson }}'),
  template('{{ dig "composite" "resource" "" .observed | toJson }}'),
  template('{{ $xr := .observed.composite.resource }}{{ dig "resources" "a" $xr .observed | toJson }}'),
  template('{{ getCompositeResource . | toJson }}'),
  template('{{ $all := get $xr "status" }}'),
  template('[[ $xr.status.vpcId ]]', { delims: { left: '[[', right: ']]' } }),
  template('', { source: 'Environment' }),
  patch({ fromFieldPath: 'status.vpcId', toFieldPath: 'spec.forProvider.vpcId' }),
  patch({ fromFieldPath: 'status[vpcId]', toFieldPath: 'spec.forProvider.id' }),
  patch({ fromFieldPath: 'status', toFieldPath: 'spec.forProvider.tags' }),
  patch({ type: 'CombineFromComposite', combine: { variables: [{ fromFieldPath: 'status.vpcId' }] } }),
  {
    kind: 'Input',
    spec: { environmentConfigs: [{ selector: { matchLabels: [{ valueFromFieldPath: 'status.vpcId' }] } }] },
  },
])('a step that may read it does: %j', (input) => {
  expect(seesVpcId(input)).toBe(true);
});
