import { IConstruct } from 'constructs';
import { EngineName } from '../model/engines/engine';

const ENGINE = Symbol.for('cdk8s-crossplane.Delivery');

type Root = IConstruct & { [ENGINE]?: EngineName };

export function chosenEngineOf(scope: IConstruct): EngineName | undefined {
  return (scope.node.root as Root)[ENGINE];
}

export function chooseEngine(scope: IConstruct, engine: EngineName): void {
  (scope.node.root as Root)[ENGINE] = engine;
}
