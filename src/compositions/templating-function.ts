import { Chart } from 'cdk8s';
import type { Construct, IConstruct } from 'constructs';
import { CrossplaneObject, type CrossplaneObjectOptions } from '../resources/crossplane-object';
import { checkOptionNames, misuse } from '../resources/misuse';

const NAME = 'function-go-templating';
const PACKAGE = 'xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.12.2';
const INSTALLED = Symbol.for('cdk8s-crossplane.TemplatingFunction');

/** The Function that the Compositions of an app call. */
interface Installed {
  readonly name: string;
  /** Set if the library added it, and may take it out again. */
  readonly automatic?: Construct;
}

type Root = IConstruct & { [INSTALLED]?: Installed };

/** Properties of `TemplatingFunction`. */
export interface TemplatingFunctionProps extends CrossplaneObjectOptions {
  /**
   * The package, such as a copy in your own registry. It must be v0.12.0 or later.
   * @default - v0.12.2 from xpkg.crossplane.io
   */
  readonly package?: string;

  /**
   * Other fields of the spec, such as `runtimeConfigRef`.
   * @default - none
   */
  readonly spec?: { [key: string]: any };
}

/**
 * Installs function-go-templating, which runs every `Composition`. An app gets one by itself, in the chart of its first
 * Composition. Create one to choose its chart or its package.
 *
 * @example
 * new TemplatingFunction(chart, 'templating', { package: 'registry.acme.io/function-go-templating:v0.12.2' });
 */
export class TemplatingFunction extends CrossplaneObject {
  /**
   * Says that something else installs the function, so that this app does not.
   * @param name the name of the Function object, by default `function-go-templating`
   */
  public static assumeInstalled(scope: IConstruct, name: string = NAME): void {
    if (!replace(scope, { name })) {
      throw new Error('TemplatingFunction.assumeInstalled: this app has chosen its function already: keep one choice');
    }
  }

  public constructor(scope: Construct, id: string, props: TemplatingFunctionProps = {}) {
    checkOptionNames('TemplatingFunction', props, ['metadata', 'package', 'spec']);
    super(scope, id, {
      apiVersion: 'pkg.crossplane.io/v1',
      kind: 'Function',
      namespaced: false,
      metadata: { name: NAME, ...props.metadata },
      spec: { ...props.spec, package: props.package ?? PACKAGE },
    });
    if (!replace(this, { name: this.name })) {
      throw misuse(this, 'this app has chosen its function already, and Crossplane refuses a package twice: keep one');
    }
    if (/:v0\.(\d|1[01])\./.test(props.package ?? '')) {
      throw misuse(this, 'before v0.12.0 a composite would turn Ready while a resource still waits: use a later one');
    }
  }
}

/** Tells whether the app had no function, or only the automatic one. */
function replace(scope: IConstruct, installed: Installed): boolean {
  const root: Root = scope.node.root;
  const earlier = root[INSTALLED];
  if (earlier && !earlier.automatic) {
    return false;
  }
  earlier?.automatic?.node.scope!.node.tryRemoveChild(earlier.automatic.node.id);
  root[INSTALLED] = installed;
  return true;
}

export function installFunctionFor(api: Construct): void {
  const root: Root = api.node.root;
  if (!root[INSTALLED]) {
    const automatic = new TemplatingFunction(Chart.of(api), 'AutomaticTemplatingFunction');
    root[INSTALLED] = { name: NAME, automatic };
  }
}

export function functionNameOf(scope: IConstruct): string {
  return (scope.node.root as Root)[INSTALLED]!.name;
}
