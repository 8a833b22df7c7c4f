import { failedOnUnknown } from './engine';
import { requiredResourcesJson } from './request';
import { Fields, fieldsOf, isFields, listOf, textOf, valueAt } from '../../../model/manifest';
import { FunctionRequest, FunctionResponse, ResourceRequirement, ResourceState } from '../../function';
import { isUnknown } from '../../unknown';
import { mergeFields } from '../go/merge';
import { describeType, FatalResult } from '../results';

export type DoneResponse = Extract<FunctionResponse, { status: 'done' }>;

const NAME_ANNOTATION = 'gotemplating.fn.crossplane.io/composition-resource-name';
const READY_ANNOTATION = 'gotemplating.fn.crossplane.io/ready';
const META_API_VERSION = 'meta.gotemplating.fn.crossplane.io/v1alpha1';
const EXTRA_RESOURCES_KEY = 'apiextensions.crossplane.io/extra-resources';
const RESERVED_CONDITIONS: readonly unknown[] = ['Ready', 'Synced', 'Healthy', 'UpToDate'];
const OVERWRITE = { overwrite: true, appendLists: false };

/** What the function answers, given the objects that its template wrote. */
export function respond(request: FunctionRequest, documents: readonly Fields[]): DoneResponse {
  const builder = new ResponseBuilder(request);
  documents.forEach((document) => builder.add(document));
  return builder.finish();
}

class ResponseBuilder {
  private composite: ResourceState;
  private context: Fields;
  private readonly resources = new Map<string, ResourceState>();
  private readonly repeatedNames = new Set<string>();
  private readonly requirements = new Map<string, ResourceRequirement>();

  constructor(private readonly request: FunctionRequest) {
    this.composite = { ...request.desired.composite, ready: undefined };
    this.context = request.context;
  }

  add(document: Fields): void {
    const { [NAME_ANNOTATION]: name, [READY_ANNOTATION]: ready, ...annotations } = annotationsOf(document);
    const { apiVersion, kind } = this.request.observed.composite.resource;
    if (document.apiVersion === META_API_VERSION) {
      this.addMeta(document);
    } else if (name !== undefined) {
      if (this.resources.has(name)) {
        this.repeatedNames.add(name);
      }
      const resource = { ...document, metadata: { ...fieldsOf(document.metadata), annotations } };
      this.resources.set(name, { resource, ready: readiness(ready) });
    } else if (document.apiVersion === apiVersion && document.kind === kind) {
      this.addToComposite(document, ready);
    } else {
      throw new FatalResult(`the template's ${document.kind} lacks the annotation ${NAME_ANNOTATION}`);
    }
  }

  finish(): DoneResponse {
    const required = requiredResourcesJson(this.request.requiredResources);
    const passedOn = required && {
      [EXTRA_RESOURCES_KEY]: { ...fieldsOf(this.context[EXTRA_RESOURCES_KEY]), ...required },
    };
    return {
      status: 'done',
      desired: {
        composite: this.composite,
        resources: { ...this.request.desired.resources, ...Object.fromEntries(this.resources) },
      },
      context: { ...this.context, ...passedOn },
      requirements: Object.fromEntries(this.requirements),
      repeatedNames: [...this.repeatedNames],
    };
  }

  private addToComposite(document: Fields, ready: string | undefined): void {
    let { resource } = this.composite;
    if (document.status !== undefined) {
      resource = {
        ...resource,
        status: mergeFields(fieldsOf(resource.status), objectAt(document, 'status'), OVERWRITE),
      };
    }
    this.composite = { ...this.composite, resource, ...(ready !== undefined && { ready: readiness(ready) }) };
  }

  private addMeta(document: Fields): void {
    switch (document.kind) {
      case 'CompositeConnectionDetails': {
        const data = fieldsOf(document.data);
        // One value that is not a string makes the function ignore them all.
        if (hasOnlyStrings(data)) {
          this.composite = { ...this.composite, connectionDetails: { ...this.composite.connectionDetails, ...data } };
        }
        break;
      }
      case 'ClaimConditions':
        checkConditions(document.conditions);
        break;
      case 'Context':
        this.context = mergeFields(this.context, objectAt(document, 'data'), OVERWRITE);
        break;
      case 'ExtraResources':
        Object.entries(objectAt(document, 'requirements')).forEach(([name, wanted]) =>
          this.require(name, fieldsOf(wanted)),
        );
        break;
      default:
        throw new FatalResult(
          `${META_API_VERSION} has no kind ${document.kind}: use CompositeConnectionDetails, ClaimConditions, Context or ExtraResources`,
        );
    }
  }

  private require(name: string, wanted: Fields): void {
    if (this.requirements.has(name) && !this.requirements.get(name)!.namespace) {
      throw new FatalResult(`the template asks for the extra resources "${name}" twice`);
    }
    // A label without a value is read as an empty one.
    const matchLabels = Object.fromEntries(
      Object.entries(fieldsOf(wanted.matchLabels)).map(([key, value]) => [key, value ?? '']),
    );
    if (!hasOnlyStrings(matchLabels) || typeof (wanted.matchName ?? '') !== 'string') {
      throw new FatalResult(`the name and labels of the extra resources "${name}" must be strings: quote them`);
    }
    const matchName = textOf(wanted.matchName);
    const namespace = textOf(wanted.namespace);
    this.requirements.set(name, {
      apiVersion: textOf(wanted.apiVersion) ?? '',
      kind: textOf(wanted.kind) ?? '',
      // The function passes a namespace on only together with a name.
      ...(matchName ? { matchName, ...(namespace && { namespace }) } : { matchLabels }),
    });
  }
}

function annotationsOf(document: Fields): Readonly<Record<string, string | undefined>> {
  const written = valueAt(document, 'metadata', 'annotations');
  if (isUnknown(written)) {
    throw failedOnUnknown('it writes that value as annotations');
  }
  const annotations = fieldsOf(written);
  if (written !== undefined && !isFields(written)) {
    throw new FatalResult(
      `the annotations of the template's ${document.kind} are ${describeType(written)}, not an object`,
    );
  }
  if (!hasOnlyStrings(annotations)) {
    const [key, value] = Object.entries(annotations).find(([, candidate]) => typeof candidate !== 'string')!;
    const message = `the annotation ${key} of the template's ${document.kind} is ${describeType(value)}, not a string: quote it`;
    throw new FatalResult(message, { resource: textOf(annotations[NAME_ANNOTATION]) });
  }
  return annotations;
}

function hasOnlyStrings(fields: Fields): fields is Record<string, string> {
  return Object.values(fields).every((value) => typeof value === 'string');
}

function readiness(annotation: string | undefined): boolean | undefined {
  if (annotation === undefined || annotation === 'Unspecified') {
    return undefined;
  }
  if (annotation !== 'True' && annotation !== 'False' && !isUnknown(annotation)) {
    throw new FatalResult(
      `the annotation ${READY_ANNOTATION} is "${annotation}", and must be True, False or Unspecified`,
    );
  }
  return annotation !== 'False';
}

function objectAt(document: Fields, field: string): Fields {
  const value = document[field];
  if (value !== null && !isFields(value) && !isUnknown(value)) {
    throw new FatalResult(`the template's ${document.kind} must have an object as its ${field}`);
  }
  return fieldsOf(value);
}

function checkConditions(conditions: unknown): void {
  if (conditions !== null && !Array.isArray(conditions) && !isUnknown(conditions)) {
    throw new FatalResult("the template's ClaimConditions must have a list as its conditions");
  }
  for (const { type, status } of listOf(conditions).map(fieldsOf)) {
    if (RESERVED_CONDITIONS.includes(type)) {
      throw new FatalResult(`the template sets the condition ${type}, which only Crossplane may set`);
    }
    if (typeof (status ?? '') !== 'string') {
      throw new FatalResult(`the status of the template's condition ${type} is ${describeType(status)}: quote it`);
    }
  }
}
