import { withValueAt } from './values';
import { EXTERNAL_NAME_ANNOTATION } from '../../model/keys';
import { conditionStatusOf } from '../../model/live/status';
import { FieldPath, Fields, fieldsOf, listOf, textOf, valueAt } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Composition, splitFieldPath, textIn } from '../composition';
import { ResourceState } from '../function';
import { unknownValue } from '../unknown';

const CONDITIONS = ['Ready', 'Synced'].map((type) => ({ type, status: 'True', reason: 'Available' }));

/** `.status.atProvider.arn` and `dig "status" "atProvider" "arn"`, from `status` or from `atProvider` on. */
const DOTTED_STATUS = /\.(status|atProvider)((?:\)?\.\w+)+)/g;
const QUOTED_STATUS = /"(status|atProvider)"((?:\s+"\w+")+)/g;
/** A variable that holds a status or its `atProvider`. */
const STATUS_VARIABLE = /\$(\w+)\s*:?=[^}\n]*\b(status|atProvider)\b(?!\.|"\s+")/g;
const CONNECTION_KEY = /connectionDetails\)?(?:\.(\w+)|"?\s+"([\w.-]+)")/gi;
/** A template that has none of these cannot tell whether a resource exists. */
const READS_OBSERVED = /observed(?!\.composite)|getComposed|status|sequenc|^Environment$/im;

/** Invents what the cluster would report about composed resources: they are ready, and the fields that the Composition reads are unknown. */
export class PlausibleState {
  /** Whether a template reads observed state. We may then have missed a field that it reads. */
  public readonly isReadByTemplate: boolean;
  /** Whether observed state can change what the Composition makes. */
  public readonly matters: boolean;

  private readonly templateFields: readonly FieldPath[];
  private readonly templateKeys: readonly string[];
  private readonly byEntry = new Map<string, { fields: FieldPath[]; keys: string[] }>();

  /** @param isOpaque whether a function whose code is not in the Composition is run */
  constructor(composition: Composition, isOpaque = false) {
    const text = textIn(composition.steps.filter(({ listsResources }) => !listsResources).map(({ input }) => input));
    this.isReadByTemplate = isOpaque || READS_OBSERVED.test(text);
    this.templateFields = statusFieldsIn(text);
    this.templateKeys = Array.from(text.matchAll(CONNECTION_KEY), ([, dotted, quoted]) => dotted ?? quoted);
    for (const { name, patches, written } of composition.entries) {
      const details = listOf(written.connectionDetails).map(fieldsOf);
      const paths = [
        ...patches.flatMap(({ source, from }) => (source === 'resource' ? from : [])),
        ...details.flatMap(({ fromFieldPath }) => textOf(fromFieldPath) ?? []),
      ];
      if (paths.length || details.length) {
        const keys = details.flatMap(({ fromConnectionSecretKey }) => textOf(fromConnectionSecretKey) ?? []);
        this.byEntry.set(name, { fields: longestFirst(paths.map(splitFieldPath)), keys });
      }
    }
    this.matters = this.isReadByTemplate || this.byEntry.size > 0;
  }

  /**
   * The resource as it is observed once it exists.
   *
   * @param label tells its unknown values from those of every other resource
   */
  public observe(entry: string, manifest: Fields, label: string, hasConditions = true): ResourceState {
    return this.invent(entry, manifest, label, hasConditions ? { conditions: CONDITIONS } : {});
  }

  /**
   * The same for a resource that a snapshot has. A snapshot has no connection details, so those stay unknown.
   *
   * @param isNow gives one that is not ready as it is, and not as it will be
   */
  public observeReal(entry: string, real: ModelObject, label: string, isNow: boolean): ResourceState {
    const { manifest } = real;
    const ready = this.invent(entry, manifest, label, { ...fieldsOf(manifest.status), conditions: CONDITIONS });
    return isNow || !isPending(real) ? { ...ready, resource: manifest } : ready;
  }

  public get readsConnectionDetails(): boolean {
    return this.templateKeys.length > 0;
  }

  private invent(entry: string, manifest: Fields, label: string, status: Fields): ResourceState {
    const own = this.byEntry.get(entry);
    const metadata = fieldsOf(manifest.metadata);
    const annotations = { [EXTERNAL_NAME_ANNOTATION]: unknownValue(`${label}.id`), ...fieldsOf(metadata.annotations) };
    let resource: unknown = {
      ...manifest,
      metadata: { ...metadata, annotations, uid: unknownValue(`${label}.uid`) },
      status,
    };
    for (const path of own ? [...own.fields, ...this.templateFields] : this.templateFields) {
      if (valueAt(resource, ...path) === undefined) {
        const name = path.filter((step) => step !== 'status' && step !== 'atProvider').join('.');
        resource = withValueAt(resource, path, unknownValue(`${label}.${name}`));
      }
    }
    const keys = [...(own?.keys ?? []), ...this.templateKeys];
    const details = keys.map((key) => [key, unknownValue(`${label}.${key}`)]);
    return { resource: resource as Fields, ...(keys.length && { connectionDetails: Object.fromEntries(details) }) };
  }
}

/** Whether a resource of a snapshot has yet to become ready, and so to report its status. */
export function isPending(real: ModelObject): boolean {
  const ready = conditionStatusOf(real, 'Ready');
  return ready ? ready !== 'True' : real.role === 'managed' || real.role === 'composite';
}

function statusFieldsIn(text: string): FieldPath[] {
  const pathOf = (root: string, rest: string): string =>
    ['status', ...(root === 'status' ? [] : [root]), ...(rest.match(/\w+/g) ?? [])].join('.');
  const paths = [DOTTED_STATUS, QUOTED_STATUS].flatMap((pattern) =>
    Array.from(text.matchAll(pattern), ([, root, rest]) => pathOf(root, rest)),
  );
  for (const [, variable, root] of text.matchAll(STATUS_VARIABLE)) {
    const uses = new RegExp(`\\$${variable}((?:\\.\\w+)+|(?:\\s+"\\w+")+)`, 'g');
    paths.push(...Array.from(text.matchAll(uses), ([, rest]) => pathOf(root, rest)));
  }
  const distinct = new Set(paths.map((path) => (path === 'status.atProvider' ? `${path}.id` : path)));
  return longestFirst([...distinct].map((path) => path.split('.')).filter(([, field]) => field !== 'conditions'));
}

/** So that a path to an object does not hide the fields in it. */
function longestFirst(paths: FieldPath[]): FieldPath[] {
  return paths.sort((left, right) => right.length - left.length);
}
