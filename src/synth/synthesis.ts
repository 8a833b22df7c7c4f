import { ApiObject } from 'cdk8s';
import { IConstruct } from 'constructs';
import { AnnotationOverlay } from './annotation-overlay';
import { formatFinding } from './finding-text';
import { isRepeatPass } from './repeat-pass';
import { ScopeSettings } from './scope-settings';
import { Catalog } from '../catalog/catalog';
import { KindFacts } from '../catalog/facts';
import { unusedAnnotations } from '../check/run-checks';
import { CheckResult, settle } from '../check/settle';
import { findViolations } from '../check/violations';
import { Manifest, SourceDocument } from '../model/manifest';
import { Model } from '../model/model';
import { ModelObject } from '../model/model-object';
import { RULES } from '../rules';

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
}

/**
 * The one validation that the library adds to an app. A pass prepares the tree, renders every ApiObject into a model,
 * lets deliveries annotate it, and runs the rules.
 */
export class Synthesis {
  /** The app's synthesis, which the first call installs. */
  public static of(scope: IConstruct): Synthesis {
    let root = scope;
    while (root.node.scope) root = root.node.scope;
    const holder = root as IConstruct & { [SYNTHESIS]?: Synthesis };
    return holder[SYNTHESIS] ??= new Synthesis(root);
  }

  public readonly settings = new ScopeSettings();
  private readonly preparers: (() => void)[] = [];
  private readonly annotators: ((model: Model, output: Output) => void)[] = [];
  private readonly facts = new Set<KindFacts>();
  private readonly overlay = new AnnotationOverlay();
  private readonly printed = new Set<string>();
  private running = false;
  private passed = false;

  private constructor(private readonly root: IConstruct) {
    root.node.addValidation({ validate: () => this.validate() });
  }

  /** Runs at the start of every pass. It may add and remove constructs, and must be idempotent. */
  public onPrepare(prepare: () => void): void {
    this.preparers.push(prepare);
  }

  /** Runs on every pass, once the model is built and before the rules. */
  public onModel(annotate: (model: Model, output: Output) => void): void {
    this.annotators.push(annotate);
  }

  /** Tells the rules about a kind that the built-in catalogue may lack. Pass the same object for every instance. */
  public addFacts(facts: KindFacts): void {
    this.facts.add(facts);
  }

  /** Judges the tree as it is now. */
  public run(): Pass {
    this.running = true;
    try {
      for (const prepare of this.preparers) prepare();
      const { model, output } = this.render();
      for (const annotate of this.annotators) annotate(model, output);

      const rules = [...RULES, ...this.settings.customRules];
      const violations = findViolations(model, rules);
      this.settings.annotate(violations, output.annotate);
      const result = settle(violations.concat(unusedAnnotations(model, rules, violations)), {
        // The command line may see part of a repository. An app can say that its gate is installed elsewhere, so it must.
        severities: { 'must-create-unenforced': 'error', ...this.settings.appSeverities },
        acknowledgements: this.settings.acknowledgements,
      });
      return { ...result, model };
    } finally {
      this.running = false;
    }
  }

  private render(): { model: Model; output: Output } {
    this.overlay.clear();
    const apiObjects = new Map<Manifest, ApiObject>();
    const documents: SourceDocument[] = [];
    for (const construct of this.root.node.findAll()) {
      if (!ApiObject.isApiObject(construct)) continue;
      const manifest: Manifest = construct.toJson();
      if (typeof manifest?.apiVersion !== 'string' || typeof manifest.kind !== 'string') continue;
      apiObjects.set(manifest, construct);
      // Users know a construct by its own path, not by that of the ApiObject inside it.
      documents.push({ manifest, origin: { constructPath: construct.node.path.replace(/(?<=\/.+)\/Resource$/, '') } });
    }
    const apiObjectOf = (object: ModelObject): ApiObject => apiObjects.get(object.manifest) as ApiObject;
    const annotate = (object: ModelObject, key: string, value: string): void => {
      object.annotate(key, value);
      this.overlay.set(apiObjectOf(object), key, value);
    };
    const catalog = this.facts.size ? Catalog.builtIn().withFacts([...this.facts]) : Catalog.builtIn();
    return { model: new Model(documents, { catalog }), output: { annotate, apiObjectOf } };
  }

  private validate(): string[] {
    // A lazy value that renders a chart validates the app from inside a pass.
    if (this.running || (this.passed && isRepeatPass())) return [];
    this.passed = false;
    const { findings } = this.run();
    for (const text of findings.filter(({ severity }) => severity === 'warning').map(formatFinding)) {
      if (!this.printed.has(text)) console.warn(`cdk8s-crossplane: ${text}`);
      this.printed.add(text);
    }
    const errors = [...this.settings.unknownRules(), ...findings.filter(({ severity }) => severity === 'error').map(formatFinding)];
    this.passed = !errors.length;
    return errors;
  }
}
