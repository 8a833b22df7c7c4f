import { ApiObject, App } from 'cdk8s';
import { IConstruct } from 'constructs';
import { withComposed } from '../render';
import { AnnotationOverlay, Source } from './annotation-overlay';
import { withoutBigIntegers } from './big-integers';
import { isApp, replaceAppMethods } from './cdk8s-compat/app-methods';
import { formatFinding } from './finding-text';
import { listItemsOf } from './list-items';
import { explainsItself, withoutStack } from './mistake';
import { sharedFiles, writesFilePerObject } from './output/shared-files';
import { OutputFormat, outputText, PLAIN_FORMAT, writeOutput } from './output/writer';
import { ScopeSettings } from './scope-settings';
import { Catalog } from '../catalog/catalog';
import { KindFacts } from '../catalog/facts';
import { unusedAnnotations } from '../check/run-checks';
import { CheckResult, settle } from '../check/settle';
import { findViolations } from '../check/violations';
import { Manifest, SourceDocument } from '../model/manifest';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { printable } from '../report/escape';
import { SYNTH_RULES } from '../rules/at-synth';

const SYNTHESIS = Symbol.for('cdk8s-crossplane.Synthesis');

/** The YAML that one pass leads to. */
export interface Output {
  /** Sets an annotation in the model and in the YAML, for this pass only. */
  annotate(object: ModelObject, key: string, value: string): void;
  /** The ApiObject that a declared object was rendered from. */
  apiObjectOf(object: ModelObject): ApiObject;
}

export interface Pass extends CheckResult {
  readonly model: Model;
  /** Mistakes in the app that no manifest shows, and that fail the synth. */
  readonly errors: readonly string[];
}

/**
 * The one validation that the library adds to an app. A pass prepares the tree, renders every ApiObject into a model,
 * adds the automatic Usages, lets deliveries annotate it, and runs the rules.
 */
export class Synthesis {
  /** The app's synthesis, which the first call installs. */
  public static of(scope: IConstruct): Synthesis {
    let root = scope;
    while (root.node.scope) {
      root = root.node.scope;
    }
    const holder = root as IConstruct & { [SYNTHESIS]?: Synthesis };
    return (holder[SYNTHESIS] ??= new Synthesis(root));
  }

  public readonly settings = new ScopeSettings();
  /** How the app's YAML is written. A Delivery sets it. */
  public format: OutputFormat = PLAIN_FORMAT;
  private readonly preparers: (() => void)[] = [];
  private readonly completers: ((model: Model, output: Output) => boolean)[] = [];
  private readonly annotators: ((model: Model, output: Output) => void)[] = [];
  private readonly facts = new Set<KindFacts>();
  private readonly overlay = new AnnotationOverlay();
  private readonly printed = new Set<string>();
  private readonly warnings = new Set<string>();
  private running = false;
  private passed = false;
  private synthesizing = false;

  private constructor(private readonly root: IConstruct) {
    root.node.addValidation({ validate: () => this.validate() });
    if (isApp(root)) {
      replaceAppMethods(root, {
        synth: (prepare) => this.synthesize(prepare, () => writeOutput(root, this.format)),
        synthYaml: (prepare) => this.synthesize(prepare, () => outputText(root, this.format)),
      });
    }
  }

  /** Runs at the start of every pass. It may add and remove constructs, and must be idempotent. */
  public onPrepare(prepare: () => void): void {
    this.preparers.push(prepare);
  }

  /**
   * Runs on every pass, on a first model of the tree. It may add and remove ApiObjects, and tells whether it has. It
   * must not change the others, which are not rendered again.
   */
  public onDraft(complete: (model: Model, output: Output) => boolean): void {
    this.completers.push(complete);
  }

  /** Runs on every pass, once the model is complete and before the rules. */
  public onModel(annotate: (model: Model, output: Output) => void): void {
    this.annotators.push(annotate);
  }

  /** Tells the rules about a kind that the built-in catalogue may lack. Pass the same object for every instance. */
  public addFacts(facts: KindFacts): void {
    this.facts.add(facts);
  }

  /** Reports, from within a pass, a doubt about the constructs that no manifest shows. A synth prints it once. */
  public warn(text: string): void {
    this.warnings.add(printable(text));
  }

  /** Judges the tree as it is now. */
  public run(): Pass {
    this.running = true;
    this.warnings.clear();
    try {
      for (const prepare of this.preparers) {
        prepare();
      }
      const manifests = new Map<ApiObject, Manifest | undefined>();
      const draft = this.render(manifests);
      const changes = this.completers.map((complete) => complete(draft.model, draft.output));
      const { model, output, sources } = changes.includes(true) ? this.render(manifests) : draft;
      for (const annotate of this.annotators) {
        annotate(model, output);
      }

      const rules = [...SYNTH_RULES, ...this.settings.customRules];
      // A Delivery annotates only what the app writes. The rules also judge what Crossplane composes from that.
      const judged = withComposed(model);
      const violations = findViolations(judged, rules);
      this.settings.annotate(violations, output.annotate);
      const result = settle(violations.concat(unusedAnnotations(judged, rules, violations)), {
        // The command line may see part of a repository. An app can say that its gate is installed elsewhere, so it
        // must.
        severities: { 'must-create-unenforced': 'error', ...this.settings.appSeverities },
        acknowledgements: this.settings.acknowledgements,
      });
      return { ...result, model, errors: [...this.settings.unknownRules(), ...this.sharedFiles(model, sources)] };
    } finally {
      this.running = false;
    }
  }

  private sharedFiles(model: Model, sources: ReadonlyMap<Manifest, Source>): string[] {
    const { yamlOutputType } = this.root as App;
    if (!writesFilePerObject(yamlOutputType)) {
      return [];
    }
    return sharedFiles(
      model.objects.flatMap((object) => {
        const { apiObject, item } = sources.get(object.manifest) as Source;
        return item === undefined ? [{ object, chart: apiObject.chart }] : [];
      }),
      yamlOutputType,
    );
  }

  /** @param manifests what this pass has rendered already, to which the rest is added. */
  private render(manifests: Map<ApiObject, Manifest | undefined>): {
    model: Model;
    output: Output;
    sources: ReadonlyMap<Manifest, Source>;
  } {
    this.overlay.clear();
    const sources = new Map<Manifest, Source>();
    const documents: SourceDocument[] = [];
    const add = (manifest: Manifest | undefined, source: Source): void => {
      if (typeof manifest?.apiVersion !== 'string' || typeof manifest.kind !== 'string') {
        return;
      }
      sources.set(manifest, source);
      // Users know a construct by its own path, not by that of the ApiObject inside it.
      documents.push({
        manifest,
        origin: { constructPath: source.apiObject.node.path.replace(/(?<=\/.+)\/Resource$/, '') },
      });
    };
    for (const apiObject of this.root.node.findAll()) {
      if (!ApiObject.isApiObject(apiObject)) {
        continue;
      }
      const manifest: Manifest | undefined = manifests.get(apiObject) ?? withoutBigIntegers(apiObject.toJson());
      manifests.set(apiObject, manifest);
      const items = listItemsOf(manifest);
      if (items) {
        items.forEach((each, item) => add(each, { apiObject, item }));
      } else {
        add(manifest, { apiObject });
      }
    }
    const sourceOf = (object: ModelObject): Source => sources.get(object.manifest) as Source;
    const apiObjectOf = (object: ModelObject): ApiObject => sourceOf(object).apiObject;
    const annotate = (object: ModelObject, key: string, value: string): void => {
      object.annotate(key, value);
      this.overlay.set(sourceOf(object), key, value);
    };
    const catalog = this.facts.size ? Catalog.builtIn().withFacts([...this.facts]) : Catalog.builtIn();
    return { model: new Model(documents, { catalog }), output: { annotate, apiObjectOf }, sources };
  }

  /** cdk8s validates the whole app again before each chart. Within one synth, the first pass stands for them all. */
  private synthesize<T>(prepare: () => void, produce: () => T): T {
    this.passed = false;
    this.synthesizing = true;
    try {
      prepare();
      return produce();
    } catch (error) {
      // The stack would show only cdk8s and this library.
      throw explainsItself(error) ? withoutStack(error) : error;
    } finally {
      this.synthesizing = false;
    }
  }

  private validate(): string[] {
    // A lazy value that renders a chart validates the app from inside a pass.
    if (this.running || (this.synthesizing && this.passed)) {
      return [];
    }
    this.passed = false;
    const { findings, errors: mistakes } = this.run();
    for (const text of [
      ...this.warnings,
      ...findings.filter(({ severity }) => severity === 'warning').map(formatFinding),
    ]) {
      if (!this.printed.has(text)) {
        console.warn(`cdk8s-crossplane: ${text}`);
      }
      this.printed.add(text);
    }
    const errors = [
      ...mistakes.map(printable),
      ...findings.filter(({ severity }) => severity === 'error').map(formatFinding),
    ];
    this.passed = !errors.length;
    return errors;
  }
}
