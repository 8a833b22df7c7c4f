import { KindDefinition } from './definitions';
import { Naming, PlainFacts, ReferenceFacts, RequiredParameter } from './facts';
import { CLOUD_PLACE_PARAMETERS } from './lore/conventions';
import { KindExists, readReferences } from './references';
import { fieldNamesOf, fieldOf, listOf, mappingOf, Schema } from './schema';

const REQUIRED_MESSAGE = /^(?:spec\.forProvider\.)?(\w+) is a required parameter$/;

const DELETION_PARAMETERS = [
  'deleteProtection',
  'deleteProtectionState',
  'deletionPolicy',
  'deletionProtection',
  'deletionProtectionEnabled',
  'disableApiTermination',
  'disableOnDestroy',
  'enableDeletionProtection',
  'finalSnapshot',
  'finalSnapshotIdentifier',
  'finalSnapshotName',
  'forceDelete',
  'forceDestroy',
  'purgeProtectionEnabled',
  'skipDestroy',
  'skipFinalSnapshot',
  'terminationProtectionEnabled',
];
const NOTABLE_PARAMETERS: ReadonlySet<string> = new Set([...CLOUD_PLACE_PARAMETERS, ...DELETION_PARAMETERS]);

/** Reads a kind's facts from its definition. No definition states the naming, so the caller supplies it. */
export function readFacts(definition: KindDefinition, naming: Naming, exists: KindExists): PlainFacts {
  const { versions, ...names } = definition;
  const references = new Map<string, ReferenceFacts>();
  const parameters = new Set<string>();
  const requiredByVersion = new Map<string, RequiredParameter[]>();

  for (const version of definition.category === 'managed' ? versions : []) {
    const spec = fieldOf(version.schema, 'spec');
    const forProvider = fieldOf(spec, 'forProvider');
    for (const block of [forProvider, fieldOf(spec, 'initProvider')]) {
      for (const reference of readReferences(block, definition.group, exists)) {
        if (!references.has(reference.path)) {
          references.set(reference.path, reference);
        }
      }
    }
    for (const name of fieldNamesOf(forProvider)) {
      if (NOTABLE_PARAMETERS.has(name)) {
        parameters.add(name);
      }
    }
    requiredByVersion.set(version.name, readRequiredParameters(spec));
  }
  const identifierFields = readIdentifierFields(fieldOf(versions[0].schema, 'spec'));
  return {
    ...names,
    naming,
    references: [...references.values()],
    parameters: [...parameters].sort(),
    ...(identifierFields && { identifierFields }),
    requiredByVersion,
  };
}

function readIdentifierFields(spec: Schema | undefined): string[] | undefined {
  const initProvider = fieldOf(spec, 'initProvider');
  return (
    initProvider &&
    fieldNamesOf(fieldOf(spec, 'forProvider'))
      .filter((name) => !fieldOf(initProvider, name) && !/(Refs?|Selector)$/.test(name))
      .sort()
  );
}

/**
 * Reads the CEL rules that require a parameter if the policy allows Create or Update. The parameter's name is taken
 * from the rule's message, because the rule itself may escape it.
 */
/** The parameter that a CEL rule requires whenever the policies allow Create or Update, if it is such a rule. */
export function requiredFieldOf({ rule, message }: Readonly<Record<string, unknown>>): string | undefined {
  const isAboutPolicies = typeof rule === 'string' && rule.includes('managementPolicies');
  return isAboutPolicies && typeof message === 'string' ? REQUIRED_MESSAGE.exec(message)?.[1] : undefined;
}

function readRequiredParameters(spec: Schema | undefined): RequiredParameter[] {
  return listOf(spec?.['x-kubernetes-validations'])
    .map(mappingOf)
    .flatMap((validation) => {
      const field = requiredFieldOf(validation);
      if (field === undefined) {
        return [];
      }
      // The API server fills in a default before it runs the rule.
      if (fieldOf(fieldOf(spec, 'forProvider'), field)?.default !== undefined) {
        return [];
      }
      return [{ field, initProvider: String(validation.rule).includes('self.initProvider') }];
    });
}
