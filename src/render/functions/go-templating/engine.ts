import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { systemCalls } from './wasi';
import { PACKAGE_ROOT } from '../../../catalog/package-root';
import { Fields } from '../../../model/manifest';
import { isTimeout, MOST_SECONDS, withinTimeLimit } from '../../time-limit';
import { FatalResult, UnseenResult } from '../results';

/** What template-engine/ builds. */
export const ENGINE_FILE = join(PACKAGE_ROOT, 'data', 'template-engine', 'engine.wasm.br');
/** The build writes this limit into the module. */
export const MOST_MEMORY_MIB = 256;

/** As in template-engine/main.go. */
enum Status {
  DONE,
  FAILED,
  FAILED_ON_UNKNOWN,
  TOO_MUCH_OUTPUT,
}

interface Reply {
  readonly status: Status;
  readonly text: string;
}

interface EngineExports {
  readonly memory: { readonly buffer: ArrayBuffer };
  _initialize(): void;
  reserve(size: number): number;
  parse(id: number): Status;
  execute(id: number, answers: number): Status;
  testCount(id: number): number;
  decode(): Status;
}

/** TypeScript has these types only in its library for browsers. */
declare const WebAssembly: {
  Module: { new (bytes: Uint8Array): object; imports(module: object): { name: string }[] };
  Instance: new (module: object, imports: object) => { exports: EngineExports };
};

/** A template with the settings of its step. */
export interface TemplateSource {
  readonly text: string;
  readonly left?: string;
  readonly right?: string;
  readonly options?: readonly string[];
  readonly input: Fields;
}

/** One running copy of the Go program. */
class Engine {
  static get(): Engine {
    Engine.compiled ??= new WebAssembly.Module(brotliDecompressSync(readFileSync(ENGINE_FILE)));
    // A Go program that was stopped halfway cannot be called again.
    if (!Engine.current || Engine.current.isInCall) {
      Engine.current = new Engine(Engine.compiled);
    }
    return Engine.current;
  }

  private static compiled?: object;
  private static current?: Engine;

  readonly parsedIds = new Set<number>();
  private readonly exports: EngineExports;
  private reply = '';
  private crashReport = '';
  private isInCall = false;

  private constructor(compiled: object) {
    const names = WebAssembly.Module.imports(compiled).map(({ name }) => name);
    this.exports = new WebAssembly.Instance(compiled, {
      wasi_snapshot_preview1: systemCalls(
        names,
        () => new DataView(this.exports.memory.buffer),
        (text) => (this.crashReport += text),
      ),
      host: {
        reply: (start: number, length: number) => {
          this.reply = Buffer.from(this.exports.memory.buffer, start, length).toString();
        },
      },
    }).exports;
    this.exports._initialize();
  }

  call(argument: string, run: (exports: EngineExports) => Status): Reply {
    const writeAndRun = (): Status => {
      const size = Buffer.byteLength(argument);
      const start = this.exports.reserve(size);
      Buffer.from(this.exports.memory.buffer, start, size).write(argument);
      return run(this.exports);
    };
    try {
      this.isInCall = true;
      const status = withinTimeLimit(writeAndRun);
      this.isInCall = false;
      return { status, text: this.reply };
    } catch (error) {
      throw limitReached(describeStop(error as Error, this.crashReport));
    }
  }
}

/** A Go template, which is parsed once and runs any number of times. */
export class GoTemplate {
  private static count = 0;
  /** How many different tests of unknown values the last run made. */
  testCount = 0;
  private readonly id = GoTemplate.count++;
  /** A template that cannot be parsed or was stopped is not tried again for each composite. */
  private refusal?: unknown;
  /** The last passes over a composite often make the same request. */
  private last?: { requestJson: string; answers: number; reply: Reply };

  constructor(private readonly source: TemplateSource) {}

  /**
   * The template's output. It throws a `FatalResult` or an `UnseenResult`.
   * @param answers Bit N is the answer to the template's Nth test of an unknown value, such as `eq $state "Up"`.
   */
  execute(requestJson: string, answers: number): string {
    if (this.last?.answers !== answers || this.last.requestJson !== requestJson) {
      this.last = undefined;
      this.testCount = 0;
      this.last = { requestJson, answers, reply: this.callOnce(requestJson, answers) };
    }
    const { status, text } = this.last.reply;
    switch (status) {
      case Status.FAILED:
        throw new FatalResult(`the template fails: ${readable(text)}`);
      case Status.FAILED_ON_UNKNOWN:
        throw failedOnUnknown(readable(text));
      case Status.TOO_MUCH_OUTPUT:
        throw limitReached('writes more than 4 MiB');
      default:
        return text;
    }
  }

  private callOnce(requestJson: string, answers: number): Reply {
    if (this.refusal) {
      throw this.refusal;
    }
    const engine = Engine.get();
    try {
      if (!engine.parsedIds.has(this.id)) {
        const { status, text } = engine.call(JSON.stringify(this.source), (exports) => exports.parse(this.id));
        if (status !== Status.DONE) {
          throw new FatalResult(`the template cannot be parsed: ${readable(text)}`);
        }
        engine.parsedIds.add(this.id);
      }
      return engine.call(requestJson, (exports) => {
        const status = exports.execute(this.id, answers);
        this.testCount = exports.testCount(this.id);
        return status;
      });
    } catch (error) {
      this.refusal = error;
      throw error;
    }
  }
}

/** Reads YAML or JSON documents with Kubernetes' own decoder, or gives its error. */
export function decodeWithGo(stream: string): { documents: unknown[] } | { error: string } {
  const { status, text } = Engine.get().call(stream, (exports) => exports.decode());
  return status === Status.DONE ? { documents: JSON.parse(text) } : { error: text };
}

export function failedOnUnknown(message: string): UnseenResult {
  return new UnseenResult(
    `the template needs a value that only the cluster knows (${message})`,
    'run crossplane render with --observed-resources, and pass its output',
  );
}

function limitReached(excess: string): UnseenResult {
  return new UnseenResult(`the template ${excess}`, 'look for a loop without an end, or pass --external');
}

function describeStop(error: Error, crashReport: string): string {
  if (isTimeout(error)) {
    return `runs for more than ${MOST_SECONDS} seconds`;
  }
  return crashReport.includes('out of memory')
    ? `needs more than ${MOST_MEMORY_MIB} MiB of memory`
    : `stops the template engine (${error.message})`;
}

/** Go's message without the template's made-up name. */
function readable(message: string): string {
  return message.replace(/template: manifests:(\d+)(?::\d+)?:(?: executing "manifests")?/g, 'line $1');
}
