import { crd, list, managedSpec, NET, object, text } from './crds';
import { GeneratedCode } from './generated-code';
import { platform, reporting, thing } from '../compositions/fixtures';

function generated() {
  const definition = crd(NET, 'Gateway', managedSpec({ atProvider: object({ own: text }) }));
  const atProvider = object({
    arn: text,
    port: { type: 'integer' },
    public: { type: 'boolean' },
    zones: list(text),
    endpoint: object({ host: text }),
    routes: list(object({ to: text })),
  });
  definition.spec.versions[0].schema.openAPIV3Schema.properties.status = object({ atProvider });
  return GeneratedCode.of([definition]);
}

test('atProvider gives tokens that keep their types', () => {
  const { Gateway } = generated().load(NET);
  const { api, aws, orders } = platform();
  const { arn, port, zones, endpoint, public: isPublic } = new Gateway(aws, 'gateway').atProvider;
  thing(aws, 'reader', { arn, port, zones, isPublic, url: `${endpoint.host}:${port}` });

  const gateway = reporting({ arn: '007', port: 443, public: false, zones: ['a'], endpoint: { host: 'gw' } });
  expect(api.reconcile({}, { gateway }).resources.reader.spec.forProvider).toEqual({
    arn: '007',
    port: 443,
    zones: ['a'],
    isPublic: false,
    url: 'gw:443',
  });
  expect(() => new Gateway(orders, 'gateway').atProvider).toThrow('is not in a Composition');
});

test('the compiler knows its fields', () => {
  const code = generated();
  const lines = [
    `import { Gateway } from './${NET}';`,
    'declare const gateway: Gateway;',
    'export const right: [string, number, string[]] = [gateway.atProvider.endpoint.host, gateway.atProvider.port, gateway.atProvider.zones];',
    'export const misspelled = gateway.atProvider.arm;',
    'export const wrongType: string = gateway.atProvider.port;',
  ];
  expect(
    code.compile([code.add('use.ts', lines.join('\n'))]).errors.map(({ file, line }) => `${file}:${line}`),
  ).toEqual(['use.ts:3', 'use.ts:4']);
});
