import { copyFileSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BASELINE_FILE, currentAssembly, formatBaseline, parseBaseline } from './api-baseline';
import { attempt, ROOT, scratchFolder } from '../scratch';

/** jsii-diff needs a package folder, to find the peers that the types extend. */
function packageWith(types: object): string {
  const folder = scratchFolder();
  writeFileSync(join(folder, '.jsii'), JSON.stringify({ ...currentAssembly(), types }));
  copyFileSync(join(ROOT, 'package.json'), join(folder, 'package.json'));
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}

function diff(before: object, after: object) {
  const { status, stderr } = attempt(
    process.execPath,
    [require.resolve('jsii-diff/bin/jsii-diff.js'), packageWith(before), packageWith(after)],
    ROOT,
  );
  return { status, stderr };
}

const currentTypes = () => parseBaseline(formatBaseline(currentAssembly()));

test('the API is compatible with the recorded release', () => {
  const { status, stderr } = diff(parseBaseline(readFileSync(BASELINE_FILE, 'utf8')), currentTypes());

  expect({ status, problems: status === 0 ? '' : stderr }).toEqual({ status: 0, problems: '' });
});

test('the comparison fails on a removed member, and lets an added one pass', () => {
  const [before, after] = [currentTypes(), currentTypes()];
  const drop = (type: any, name: string) => (type.methods = type.methods.filter((method: any) => method.name !== name));
  drop(after['cdk8s-crossplane.ManagementPolicy'], 'observeOnly');
  drop(before['cdk8s-crossplane.ManagementPolicy'], 'paused');

  const { status, stderr } = diff(before, after);

  expect(status).toBe(1);
  expect(stderr.split('\n').filter((line) => line.startsWith('err'))).toEqual([
    expect.stringContaining('ManagementPolicy.observeOnly: has been removed'),
  ]);
});
