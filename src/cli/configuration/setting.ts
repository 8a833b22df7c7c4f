import { CommandError } from '../../input/command-error';
import { Positions } from '../../input/positions';
import { FieldPath, fieldsOf, formatPath, listOf, valueAt } from '../../model/manifest';

/** One value of the configuration file, with its place. Its shape is for the schema to check: see validation.ts. */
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

  /** As messages name it: `approvals[0].reason`. */
  public get name(): string {
    return formatPath(this.path) || 'the configuration';
  }

  public at(step: string | number): Setting {
    return new Setting(this.file, this.positions, valueAt(this.value, step), [...this.path, step]);
  }

  public keys(): string[] {
    return Object.keys(fieldsOf(this.value));
  }

  public items(): Setting[] {
    return listOf(this.value).map((_, index) => this.at(index));
  }

  public text(): string {
    return String(this.value).trim();
  }

  /** Refuses the configuration, with the file and the line of this value. */
  public fail(problem: string, details: readonly string[] = []): never {
    throw new CommandError(`${this.file}:${this.line}: ${problem}`, details);
  }
}
