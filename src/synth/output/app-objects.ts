import { Contents } from './contents';

/**
 * The objects of the new output. Apps have no names, and two of them can have a chart id in common, so only the objects
 * in an earlier file can show that this app wrote it.
 */
export class AppObjects {
  private parsed?: { readonly keys: ReadonlySet<string>; readonly managesAny: boolean };

  /** The texts are parsed only when the first question is asked. */
  constructor(private readonly texts: ReadonlyMap<string, string>) {}

  public includeAny({ keys }: Contents): boolean {
    return keys.some((key) => this.objects.keys.has(key));
  }

  /** Whether the file can go without any object leaving the output. */
  public includeAll({ keys }: Contents): boolean {
    return keys.length > 0 && keys.every((key) => this.objects.keys.has(key));
  }

  public shareResourceWith({ managedKeys }: Contents): boolean {
    return managedKeys.some((key) => this.objects.keys.has(key));
  }

  public areAllIn(files: readonly Contents[]): boolean {
    const earlier = new Set(files.flatMap(({ keys }) => keys));
    return this.objects.keys.size > 0 && [...this.objects.keys].every((key) => earlier.has(key));
  }

  /** Whether these files share a managed resource with the app or, if neither side has one, any other object. */
  public succeed(files: readonly Contents[]): boolean {
    const haveResources = this.objects.managesAny || files.some(({ managedKeys }) => managedKeys.length);
    return files.some((file) => (haveResources ? this.shareResourceWith(file) : this.includeAny(file)));
  }

  private get objects(): NonNullable<AppObjects['parsed']> {
    if (!this.parsed) {
      const files = [...this.texts.values()].map((text) => new Contents(text));
      this.parsed = {
        keys: new Set(files.flatMap(({ keys }) => keys)),
        managesAny: files.some(({ managedKeys }) => managedKeys.length),
      };
    }
    return this.parsed;
  }
}
