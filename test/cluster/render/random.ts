import { createHash } from 'crypto';

/** Seeded choices. `faultRate` is how often a generator should write something wrong on purpose. */
export class Random {
  private count = 0;

  constructor(
    private readonly seed: number,
    private readonly faultRate: number,
  ) {}

  below(limit: number): number {
    return Math.floor(
      (createHash('md5').update(`${this.seed}/${this.count++}`).digest().readUInt32BE() / 2 ** 32) * limit,
    );
  }

  chance(probability: number): boolean {
    return this.below(10_000) < probability * 10_000;
  }

  faulty(): boolean {
    return this.chance(this.faultRate);
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  maybe<T>(probability: number, make: () => T): T | undefined {
    return this.chance(probability) ? make() : undefined;
  }

  list<T>(fewest: number, most: number, make: (index: number) => T): T[] {
    return Array.from({ length: fewest + this.below(most - fewest + 1) }, (_, index) => make(index));
  }
}
