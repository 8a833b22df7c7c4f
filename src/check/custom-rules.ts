import { splitApiVersion } from '../catalog/groups';
import { Model } from '../model/model';
import { keyOf, ModelObject } from '../model/model-object';
import { OutcomeName, OUTCOMES, Rule, SeverityName, Violation } from '../rules/rule';

const LONGEST_ID = 50;

/** The library's `IRule`, for the command line, which must load without the library. */
export interface CustomRule {
  readonly id: string;
  readonly severity: SeverityName;
  check(context: {
    readonly objects: Subject[];
    needs(subject: Subject): Subject[];
    neededBy(subject: Subject): Subject[];
    report(violation: { objects: Subject[]; message: string; fix: string; outcome?: OutcomeName }): void;
  }): void;
}

/** The library's `IRenderedObject`. */
interface Subject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly namespace?: string;
  readonly constructPath: string;
  readonly manifest: unknown;
  readonly managed: boolean;
  readonly deletesExternalResource: boolean;
}

/** Says why a text cannot be the id of a rule, which becomes part of an annotation's name. */
export function ruleIdFault(id: unknown): string | undefined {
  return typeof id === 'string' && /^[a-z][a-z0-9]*(-[a-z0-9]+)*$/.test(id) && id.length <= LONGEST_ID
    ? undefined
    : `"${id}" cannot be a rule id: use lowercase words joined by hyphens, at most ${LONGEST_ID} characters`;
}

/** Makes a user's rule, which sees plain data, run like a built-in one. */
export function adaptCustomRule(
  rule: CustomRule,
  summary: string,
  sees: (object: ModelObject) => boolean = () => true,
): Rule {
  return {
    id: rule.id,
    severity: rule.severity,
    summary,
    check(model) {
      const violations: Violation[] = [];
      const render = (objects: readonly ModelObject[]): Subject[] =>
        [...new Set(objects)].filter(({ declared }) => declared).map((object) => renderedObject(model, object));
      const returned: unknown = rule.check({
        objects: render(model.objects.filter(sees)),
        needs: (subject) => render(model.needs(nodeOf(model, subject)).map(({ to }) => to)),
        neededBy: (subject) => render(model.neededBy(nodeOf(model, subject)).map(({ from }) => from)),
        report: ({ objects, message, fix, outcome }) => {
          if (typeof message !== 'string' || typeof fix !== 'string' || !OUTCOMES.includes(outcome ?? 'unprotected')) {
            throw new Error(
              `a report needs a message and a fix, and its outcome must be one of ${OUTCOMES.join(', ')}`,
            );
          }
          violations.push({
            objects: objects.map((subject) => nodeOf(model, subject)),
            message,
            fix: fix.split('\n'),
            outcome: outcome ?? 'unprotected',
          });
        },
      });
      if (typeof (returned as Promise<void> | undefined)?.then === 'function') {
        throw new Error('its check is async, and nothing waits for what it reports: make it synchronous');
      }
      return violations;
    },
  };
}

function renderedObject(model: Model, object: ModelObject): Subject {
  const { apiVersion, kind, name, namespace, manifest, origin } = object;
  const resource = model.managed(object);
  return {
    apiVersion,
    kind,
    name,
    namespace,
    constructPath: origin.constructPath ?? '',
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
function nodeOf(model: Model, { apiVersion, kind, namespace, name }: Subject): ModelObject {
  const node = model.index.get(
    keyOf({ group: splitApiVersion(apiVersion).group, kind, namespace: namespace ?? undefined, name }),
  );
  if (!node) {
    throw new Error(`${kind} ${name} is not an object of this app: pass one that the context gave you`);
  }
  return node;
}
