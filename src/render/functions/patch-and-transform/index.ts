import { connectionSecret, extractConnectionDetails } from './connection';
import { ENVIRONMENT_PATCHES, RESOURCE_PATCHES } from './input';
import { applyPatch, faultOfPatch, Patchable } from './patches';
import { Program, programOf, ProgramTemplate } from './program';
import { isReady } from './readiness';
import { Fields, fieldsOf, textOf, valueAt } from '../../../model/manifest';
import { ENVIRONMENT_KEY, FunctionRequest, FunctionResponse, ResourceState, WithheldResource } from '../../function';
import { asEnvironment, environmentOf } from '../environment';
import { refuseInput } from '../input-shape';
import { answeringThrownResults, FatalResult } from '../results';

export { legacyResourcesInput } from './legacy';

/** function-patch-and-transform, and the legacy `Resources` mode when given a `legacyResourcesInput`. */
export const patchAndTransform = answeringThrownResults((request) => new Run(programOf(request.input), request).run());

/** One run of the function for one composite. */
class Run {
  private readonly observedComposite: Patchable;
  private readonly desiredComposite: Patchable;
  private readonly environment: Patchable;
  private readonly resources: Map<string, ResourceState>;
  private readonly connectionDetails: Record<string, string>;
  private readonly withheld = new Map<string, WithheldResource>();
  private readonly warnings: string[] = [];

  constructor(
    private readonly program: Program,
    private readonly request: FunctionRequest,
  ) {
    const { observed, desired, context } = request;
    const { apiVersion, kind } = observed.composite.resource;
    this.observedComposite = new Patchable(observed.composite.resource, program.legacy);
    this.desiredComposite = new Patchable({ ...desired.composite.resource, apiVersion, kind }, program.legacy);
    this.environment = new Patchable(asEnvironment(environmentOf(context)), program.legacy);
    this.resources = new Map(Object.entries(desired.resources));
    this.connectionDetails = { ...desired.composite.connectionDetails };
  }

  run(): FunctionResponse {
    this.patchEnvironment();
    this.program.templates.forEach((template) => this.compose(template));
    this.composeConnectionSecret();
    return {
      status: 'done',
      desired: {
        composite: {
          resource: this.desiredComposite.object,
          connectionDetails: this.connectionDetails,
          ready: this.withheld.size ? false : undefined,
        },
        resources: Object.fromEntries(this.resources),
      },
      context: { ...this.request.context, [ENVIRONMENT_KEY]: this.environment.object },
      warnings: this.warnings,
      withheld: Object.fromEntries(this.withheld),
    };
  }

  private patchEnvironment(): void {
    const { legacy, environmentPatches } = this.program;
    for (const patch of environmentPatches) {
      const [from] = ENVIRONMENT_PATCHES.get(patch.type)!;
      const source = from === 'composite' ? this.observedComposite : this.environment;
      // Legacy mode patches the composite itself, so the resources' patches see the new value at once.
      const composites = legacy ? [this.desiredComposite, this.observedComposite] : [this.desiredComposite];
      try {
        for (const target of from === 'composite' ? [this.environment] : composites) {
          const missing = applyPatch(patch, source, target, legacy);
          if (missing !== undefined && (patch.policy?.fromFieldPath ?? 'Optional') !== 'Optional') {
            throw new FatalResult(`it requires ${missing}, which the ${from} does not have`);
          }
        }
      } catch (error) {
        throw faultOfPatch(error, patch);
      }
    }
  }

  private compose(template: ProgramTemplate): void {
    const { name } = template;
    const { resources } = this.request.observed;
    const observed = Object.hasOwn(resources, name) ? resources[name] : undefined;
    const base = this.baseOf(template);
    const desired = new Patchable(observed ? namedLike(observed.resource, base) : base, Boolean(template.base));
    if (observed && template.connectionDetails) {
      Object.assign(this.connectionDetails, extractConnectionDetails(observed, template.connectionDetails));
    }

    const obstacle = this.patchResource(template, desired, observed);
    if (obstacle) {
      this.withheld.set(name, { ...obstacle, partial: desired.object });
    }
    if (observed || !obstacle) {
      const ready = observed && !obstacle && isReady(observed.resource, template.readinessChecks, this.program.legacy);
      this.resources.set(name, { resource: desired.object, ready: ready || undefined });
    }
  }

  private baseOf({ name, base, path }: ProgramTemplate): Fields {
    if (base && !textOf(base.kind)) {
      refuseInput([...path, 'base', 'kind'], 'is required');
    }
    return (
      base ??
      this.resources.get(name)?.resource ??
      refuseInput([...path, 'base'], `is required, because no earlier step composes "${name}"`)
    );
  }

  /** Applies a template's patches, and returns what keeps the resource from being applied, if anything does. */
  private patchResource(
    { name, patches }: ProgramTemplate,
    desired: Patchable,
    observed: ResourceState | undefined,
  ): Omit<WithheldResource, 'partial'> | undefined {
    const { legacy } = this.program;
    const { environment } = this;
    const observedResource = observed && new Patchable(observed.resource, legacy);
    const sources = { composite: this.observedComposite, environment, resource: observedResource };
    const targets = { composite: this.desiredComposite, environment, resource: desired };
    let obstacle: Omit<WithheldResource, 'partial'> | undefined;

    for (const patch of patches) {
      const [from, to] = RESOURCE_PATCHES.get(patch.type)!;
      const source = sources[from];
      try {
        const missing = source && applyPatch(patch, source, targets[to], legacy);
        if (missing !== undefined && patch.policy?.fromFieldPath === 'Required') {
          const message = `a patch of "${name}" requires ${missing}, which the ${from} does not have`;
          this.warnings.push(message);
          if (to === 'resource' && (legacy || !observed)) {
            obstacle ??= { message, resource: name, path: patch.path, failed: false };
          }
        }
      } catch (error) {
        const fault = faultOfPatch(error, patch, name);
        if (legacy) {
          // Legacy mode applies the other resources all the same.
          this.warnings.push(fault.message);
          obstacle ??= to === 'resource' ? { ...fault.details, message: fault.message, failed: true } : undefined;
        } else if (!obstacle) {
          // Past an obstacle the real function has stopped patching, so a later patch cannot fail.
          throw fault;
        }
      }
    }
    return obstacle;
  }

  private composeConnectionSecret(): void {
    const composite = this.request.observed.composite.resource;
    const publishesItself = this.program.legacy || valueAt(composite, 'spec', 'crossplane') === undefined;
    if (!publishesItself && Object.keys(this.connectionDetails).length) {
      const secret = connectionSecret(composite, this.connectionDetails, this.program.writeConnectionSecretToRef);
      this.resources.set(`${valueAt(composite, 'metadata', 'name')}-connection-secret`, secret);
    }
  }
}

/** The base with the name and namespace that the resource has in the cluster. */
function namedLike(observed: Fields, base: Fields): Fields {
  const { name: _name, namespace: _namespace, ...metadata } = fieldsOf(base.metadata);
  const { name, namespace } = fieldsOf(observed.metadata);
  return { ...base, metadata: { ...metadata, ...(name ? { name } : {}), ...(namespace ? { namespace } : {}) } };
}
