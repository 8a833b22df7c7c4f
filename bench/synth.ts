import { join } from 'node:path';
import { Bench, Cost, measure } from './measure';

const BARE = 'the same plain ApiObjects';
const ANNOTATED = `${BARE}, annotations included`;

export const bench: Bench = function* (scratch) {
  const synth = (variant: string, shape: string, count: number, runs = 3): Cost =>
    measure([join(__dirname, 'synth-app.js'), variant, shape, `${count}`, join(scratch, 'dist')], { runs });
  const figure = (count: number): string => count.toLocaleString('en');

  for (const [count, runs] of [[10_000, 3], [100_000, 1]]) {
    const baseline = synth('plain', 'flat', count, runs);
    const name = `synth, ${figure(count)} resources in 100 charts`;
    yield { name, baselineName: BARE, ours: synth('library', 'flat', count, runs), baseline, target: '1.5x' };
    const delivered = { name: `${name}, with Delivery.argoCd`, ours: synth('delivery', 'flat', count, runs) };
    yield { ...delivered, baselineName: ANNOTATED, baseline: synth('annotated', 'flat', count, runs), target: '1.5x' };
    yield { ...delivered, baselineName: 'plain ApiObjects without those annotations', baseline };
  }

  // `addDependency` is quadratic across charts and exponential on diamonds, so it runs only at sizes that it can finish.
  for (const [shape, count, name] of [['flat', 3000, '3,000 resources in 100 charts'], ['diamonds', 44, '22 layers of diamonds']] as const) {
    yield { name: `synth, ${name}, with Delivery.argoCd`, baselineName: 'ordering by addDependency', ours: synth('delivery', shape, count), baseline: synth('addDependency', shape, count, 1) };
  }

  const shapes = [
    ['chain', 1000, 'a chain of 1,000'],
    ['chain', 10_000, 'a chain of 10,000'],
    ['diamonds', 100, '50 layers of diamonds'],
    ['diamonds', 1000, '500 layers of diamonds'],
  ] as const;
  for (const [shape, count, name] of shapes) {
    yield { name: `synth, ${name}, with Delivery.argoCd`, baselineName: ANNOTATED, ours: synth('delivery', shape, count), baseline: synth('annotated', shape, count), target: 'linear' };
  }
};
