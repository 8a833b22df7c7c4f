// Stands in for `crossplane render`, with a function that makes a bucket for each word of its KCL source, and a
// policy once the first bucket is observed. It prints what the real program prints, and records its input.
const { appendFileSync, readFileSync } = require('node:fs');

const read = (file) => readFileSync(file, 'utf8').split('---\n').slice(1).map(JSON.parse);
const [command, ...args] = process.argv.slice(2);
const flag = (name) =>
  args.filter((arg) => arg.startsWith(`${name}=`)).flatMap((arg) => read(arg.slice(name.length + 1)));
const [[composite], [composition], functions] = args.slice(0, 3).map(read);
appendFileSync(
  process.env.STAND_IN_LOG,
  `${JSON.stringify({ command, composite, functions, extra: flag('--extra-resources') })}\n`,
);

const { source } = composition.spec.pipeline.at(-1).input.spec;
if (source.startsWith('!')) {
  console.error(`crossplane: error: ${source.slice(1)}`);
  process.exit(1);
}
const prefix = `${composite.metadata.name}-`;
const resource = (entry, kind, forProvider) => ({
  apiVersion: 's3.aws.m.upbound.io/v1beta1',
  kind,
  metadata: {
    name: `${prefix}0123456789ab`,
    generateName: prefix,
    annotations: { 'crossplane.io/composition-resource-name': entry },
  },
  spec: { forProvider: { region: 'eu-north-1', ...forProvider } },
});
const [observed] = flag('--observed-resources');
const documents = [
  { apiVersion: composite.apiVersion, kind: composite.kind, metadata: composite.metadata },
  ...source.split(' ').map((entry) => resource(entry, 'Bucket')),
  ...(observed ? [resource('policy', 'BucketPolicy', { bucket: observed.metadata.name, policy: '{}' })] : []),
];
console.log(documents.map((document) => `---\n${JSON.stringify(document)}`).join('\n'));
