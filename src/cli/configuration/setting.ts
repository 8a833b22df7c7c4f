import { CommandError } from '../../input/command-error';
import { Positions } from '../../input/positions';
import { FieldPath, formatPath, isFields, valueAt } from '../../model/manifest';
import { likelyMeant } from '../../rules/wording';

/** One value of the configuration file. Each way of reading it refuses any other shape, with the file and line. */
export class Setting {
  constructor(
    public readonly file: string,
    private readonly positions: Positions,
    public readonly value: unknown,
    private readonly path: FieldPath = [],
  ) {}

  public get line(): number {
    return this.positions.lineOf(Positions.ROOT, this.path);
  }

  public get isSet(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  public at(step: string | number): Setting {
    return new Setting(this.file, this.positions, valueAt(this.value, step), [...this.path, step]);
  }

  public keys(): string[] {
    if (!this.isSet) {
      return [];
    }
    return isFields(this.value) ? Object.keys(this.value) : this.fail(`${this.name} must be a mapping`);
  }

  /** This mapping, which may have only these keys. */
  public withKeys(known: readonly string[]): Setting {
    const unknown = this.keys().find((key) => !known.includes(key));
    return unknown === undefined
      ? this
      : this.at(unknown).fail(`unknown key ${JSON.stringify(unknown)}; ${advice(unknown, known)}`);
  }

  public items(): Setting[] {
    if (!this.isSet) {
      return [];
    }
    return Array.isArray(this.value)
      ? this.value.map((_, index) => this.at(index))
      : this.fail(`${this.name} must be a list`);
  }

  public text(): string {
    if (typeof this.value === 'string' && this.value.trim()) {
      return this.value.trim();
    }
    return this.fail(
      `${this.name} ${this.isSet && typeof this.value !== 'string' ? 'must be text; put it in quotes' : 'is required'}`,
    );
  }

  public oneOf<T extends string>(choices: readonly T[]): T {
    // YAML 1.1 reads a bare `off` as false.
    const written = this.value === false ? 'off' : String(this.value);
    return (
      choices.find((choice) => choice === written) ??
      this.fail(`${this.name} cannot be ${JSON.stringify(written)}; ${advice(written, choices)}`)
    );
  }

  public fail(problem: string): never {
    throw new CommandError(`${this.file}:${this.line}: ${problem}`);
  }

  private get name(): string {
    return formatPath(this.path) || 'the configuration';
  }
}

function advice(word: string, choices: readonly string[]): string {
  const meant = likelyMeant(word, choices);
  return meant ? `did you mean ${meant}?` : `choose from ${choices.join(', ')}`;
}
