import { App } from 'cdk8s';
import { IConstruct } from 'constructs';

/** Stands in for the two methods with which cdk8s produces an app's output. */
export interface AppMethods {
  /** @param prepare has cdk8s validate the app and work out its dependencies, without writing a file */
  synth(prepare: () => void): void;
  /** @param prepare has cdk8s validate the app and work out its dependencies, without rendering a chart */
  synthYaml(prepare: () => void): string;
}

const replacements = new WeakMap<App, AppMethods>();
/** By the prototype of cdk8s' App, of which a program can hold several copies. */
const interceptors = new WeakMap<App, App>();

export function isApp(construct: IConstruct): construct is App {
  return typeof (construct as App).synth === 'function' && typeof (construct as App).synthYaml === 'function';
}

/**
 * Replaces cdk8s' own `synth` and `synthYaml` for one app, since cdk8s has no hook for output.
 *
 * A class is inserted into the prototype chain as a direct subclass of cdk8s' App. A method set on the instance would
 * not be called from Python, Java and Go, because jsii looks methods up on the class. This position also means that a
 * subclass that overrides `synth` finds the files written when `super.synth()` returns. Other instances of such a
 * subclass behave as before.
 */
export function replaceAppMethods(app: App, methods: AppMethods): void {
  replacements.set(app, methods);
  const chain = prototypeChainOf(app);
  const position = chain.map((link) => Object.hasOwn(link, 'synthYaml')).lastIndexOf(true);
  const original = chain[position];
  const interceptor = interceptors.get(original) ?? interceptorOf(original);
  interceptors.set(original, interceptor);
  if (!chain.includes(interceptor)) {
    Object.setPrototypeOf(chain[position - 1], interceptor);
  }
}

/** The object, and then its prototypes. */
function prototypeChainOf(app: App): App[] {
  const chain: App[] = [];
  for (let link = app; link; link = Object.getPrototypeOf(link)) {
    chain.push(link);
  }
  return chain;
}

function interceptorOf(original: App): App {
  return class extends (original.constructor as typeof App) {
    public synth(): void {
      const methods = replacements.get(this);
      return methods ? methods.synth(() => original.synth.call(withoutOutput(this))) : super.synth();
    }

    public synthYaml(): string {
      const methods = replacements.get(this);
      return methods ? methods.synthYaml(() => original.synthYaml.call(withoutOutput(this))) : super.synthYaml();
    }
  }.prototype;
}

/** A view of the app with the same construct tree, in which cdk8s finds nothing to write. */
function withoutOutput(app: App): App {
  return Object.create(app, { charts: { value: [] }, recordConstructMetadata: { value: false } });
}

/** Calls `report` after each `synth()` of a subclass that never reached the methods given to `replaceAppMethods`. */
export function onBypass(app: App, report: () => void): void {
  const methods = replacements.get(app) as AppMethods;
  const overriders = prototypeChainOf(app).filter((link) => link !== app && Object.hasOwn(link, 'synth'));
  // One is cdk8s' own class, and one is the interceptor.
  if (overriders.length <= 2) {
    return;
  }
  let wasReached = false;
  replacements.set(app, {
    synth: (prepare) => {
      wasReached = true;
      methods.synth(prepare);
    },
    synthYaml: (prepare) => {
      wasReached = true;
      return methods.synthYaml(prepare);
    },
  });
  class WatchedApp extends (app.constructor as typeof App) {
    public synth(...args: []): void {
      wasReached = false;
      const result = super.synth(...args);
      if (!wasReached) {
        report();
      }
      return result;
    }
  }
  Object.setPrototypeOf(app, WatchedApp.prototype);
}
