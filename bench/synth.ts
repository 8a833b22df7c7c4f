import { join } from 'node:path';
import { Bench, Cost, measureInTurns } from './measure';

const BARE = 'the same plain ApiObjects';
const ANNOTATED = `${BARE}, annotations included`;

export const bench: Bench = function* (scratch) {
  const synth = (variants: string[], shape: string, count: number, runs: number): Cost[] =>
    measureInTurns(
      variants.map((variant) => {
        // In a shared folder, our synth would read the other apps' files to see whose they are.
        const outdir = join(scratch, `${variant}-${shape}-${count}`);
        return [join(__dirname, 'synth-app.js'), variant, shape, `${count}`, outdir];
      }),
      { runs },
    );

  for (const [count, runs] of [
    [10_000, 5],
    [100_000, 1],
  ]) {
    const [plain, library, annotated, delivery] = synth(
      ['plain', 'library', 'annotated', 'delivery'],
      'flat',
      count,
      runs,
    );
    const name = `synth, ${count.toLocaleString('en')} resources in 100 charts`;
    const target = count === 10_000 ? 'CPU and memory at most 1.5x' : undefined;
    yield { name, baselineName: BARE, ours: library, baseline: plain, target };
    yield {
      name: `${name}, with Delivery.argoCd`,
      baselineName: ANNOTATED,
      ours: delivery,
      baseline: annotated,
      target,
    };
    yield {
      name: `${name}, with Delivery.argoCd`,
      baselineName: 'plain ApiObjects without those annotations',
      ours: delivery,
      baseline: plain,
      target: target && 'CPU at most 1.25x, memory 1.3x',
    };
  }

  const shapes = [
    ['addDependency', 'flat', 3000, '3,000 resources in 100 charts'],
    // `addDependency` is exponential on diamonds, so it runs only at a size that it can finish.
    ['addDependency', 'diamonds', 44, '22 layers of diamonds'],
    ['annotated', 'chain', 1000, 'a chain of 1,000'],
    ['annotated', 'chain', 10_000, 'a chain of 10,000'],
    ['annotated', 'diamonds', 100, '50 layers of diamonds'],
    ['annotated', 'diamonds', 1000, '500 layers of diamonds'],
  ] as const;
  for (const [variant, shape, count, name] of shapes) {
    const [ours, baseline] = synth(['delivery', variant], shape, count, 3);
    yield {
      name: `synth, ${name}, with Delivery.argoCd`,
      baselineName: variant === 'annotated' ? ANNOTATED : 'ordering by addDependency',
      ours,
      baseline,
    };
  }
};
