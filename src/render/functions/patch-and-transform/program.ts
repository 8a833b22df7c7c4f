import { PlacedPatch, placePatches, RESOURCES_INPUT, ResourcesInput, ResourceTemplate } from './input';
import { isLegacyInput } from './legacy';
import { validateInput } from './validate';
import { FieldPath, Fields } from '../../../model/manifest';
import { decodeInput, oncePerInput, refuseInput } from '../input-shape';

/** A resource template with its PatchSets written out. */
export interface ProgramTemplate extends ResourceTemplate {
  readonly name: string;
  readonly patches: readonly PlacedPatch[];
  readonly path: FieldPath;
}

/** An input that is valid and ready to run. */
export interface Program {
  readonly legacy: boolean;
  readonly environmentPatches: readonly PlacedPatch[];
  readonly templates: readonly ProgramTemplate[];
  readonly writeConnectionSecretToRef: ResourcesInput['writeConnectionSecretToRef'];
}

/** Reads an input, once. It throws a `FatalResult` for one that the function refuses. */
export const programOf = oncePerInput((fields: Fields): Program => {
  const legacy = isLegacyInput(fields);
  const input = decodeInput<ResourcesInput>(fields, RESOURCES_INPUT, legacy ? 'drop' : 'refuse');
  validateInput(input, legacy);

  const patchSets = new Map(
    input.patchSets?.map((set, index) => [set.name, placePatches(set.patches, 'patchSets', index)]),
  );
  const writeOut = (patch: PlacedPatch): PlacedPatch[] =>
    patch.type !== 'PatchSet'
      ? [patch]
      : (patchSets.get(patch.patchSetName) ??
        refuseInput(
          [...patch.path, 'patchSetName'],
          `is "${patch.patchSetName ?? ''}", but no PatchSet has that name`,
        ));

  return {
    legacy,
    environmentPatches: placePatches(input.environment?.patches, 'environment'),
    templates: (input.resources ?? []).map((template, index) => ({
      ...template,
      name: template.name!,
      path: ['resources', index],
      patches: placePatches(template.patches, 'resources', index).flatMap(writeOut),
    })),
    writeConnectionSecretToRef: input.writeConnectionSecretToRef,
  };
});
