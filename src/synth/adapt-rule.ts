import { IConstruct } from 'constructs';
import { IRenderedObject, IRule } from './custom-rule';
import { isWithin } from './scope-settings';
import { splitApiVersion } from '../catalog/groups';
import { Model } from '../model/model';
import { keyOf, ModelObject } from '../model/model-object';
import { Rule, Violation } from '../rules/rule';

/** Makes a user's rule, which sees plain data, run like a built-in one. */
export function adaptRule(rule: IRule, scope: IConstruct): Rule {
  return {
    id: rule.id,
    severity: rule.severity,
    summary: `Added on ${scope.node.path || 'the app'}.`,
    check(model) {
      const violations: Violation[] = [];
      const render = (objects: readonly ModelObject[]): IRenderedObject[] =>
        [...new Set(objects)].filter(({ declared }) => declared).map((object) => renderedObject(model, object));
      const returned: unknown = rule.check({
        objects: render(model.objects.filter((object) => isWithin(object, scope))),
        needs: (subject) => render(model.needs(nodeOf(model, subject)).map(({ to }) => to)),
        neededBy: (subject) => render(model.neededBy(nodeOf(model, subject)).map(({ from }) => from)),
        report: ({ objects, message, fix, outcome }) => {
          violations.push({
            objects: objects.map((subject) => nodeOf(model, subject)),
            message,
            fix,
            outcome: outcome ?? 'unprotected',
          });
        },
      });
      if (typeof (returned as Promise<void> | undefined)?.then === 'function') {
        throw new Error('its check is async, and a synth cannot wait for what it reports: make it synchronous');
      }
      return violations;
    },
  };
}

function renderedObject(model: Model, object: ModelObject): IRenderedObject {
  const { apiVersion, kind, name, namespace, manifest, origin } = object;
  const resource = model.managed(object);
  return {
    apiVersion,
    kind,
    name,
    namespace,
    constructPath: origin.constructPath as string,
    manifest: {
      ...manifest,
      metadata: {
        ...object.metadata,
        ...(Object.keys(object.annotations).length && { annotations: object.annotations }),
      },
    },
    managed: resource !== undefined,
    deletesExternalResource: resource?.deletion.destroys ?? false,
  };
}

/** A rule may pass a copy, so an object is found again by its identity. */
function nodeOf(model: Model, { apiVersion, kind, namespace, name }: IRenderedObject): ModelObject {
  const node = model.index.get(
    keyOf({ group: splitApiVersion(apiVersion).group, kind, namespace: namespace ?? undefined, name }),
  );
  if (!node) {
    throw new Error(`${kind} ${name} is not an object of this app: pass one that the context gave you`);
  }
  return node;
}
