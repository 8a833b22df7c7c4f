import { basename, dirname, join, resolve } from 'node:path';
import { candidatesOfText } from './file-objects';
import { YamlError } from './yaml-document';
import { Fields, listOf, textOf, valueAt } from '../../model/manifest';

const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

export function isKustomization(file: string): boolean {
  return KUSTOMIZATION_NAMES.includes(basename(file));
}

/** Whether the object only steers Kustomize, and never reaches a cluster. */
export function isBuildInstruction(fields: Fields): boolean {
  return String(fields.apiVersion).startsWith('kustomize.config.k8s.io/')
    || valueAt(fields, 'metadata', 'annotations', 'config.kubernetes.io/local-config') === 'true';
}

/** Knows which files the kustomizations near them use as patches. */
export class PatchIndex {
  private readonly visited = new Set<string>();
  private readonly owners = new Map<string, string>();

  constructor(private readonly textAt: (path: string) => string | undefined) {}

  /** Reads the kustomizations in a file's folder and above it. */
  public learnAround(file: string): void {
    for (let folder = dirname(resolve(file)); !this.visited.has(folder); folder = dirname(folder)) {
      this.visited.add(folder);
      for (const name of KUSTOMIZATION_NAMES) {
        for (const patch of this.patchesOf(join(folder, name))) this.owners.set(resolve(folder, patch), folder);
      }
    }
  }

  /** The folder whose kustomization applies this file as a patch. */
  public ownerOf(file: string): string | undefined {
    return this.owners.get(resolve(file));
  }

  private patchesOf(kustomization: string): string[] {
    try {
      return candidatesOfText(kustomization, this.textAt(kustomization) ?? '')
        .flatMap(({ fields }) => [fields.patches, fields.patchesStrategicMerge, fields.patchesJson6902].flatMap(listOf))
        .flatMap((patch) => textOf(patch) ?? textOf(valueAt(patch, 'path')) ?? []);
    } catch (error) {
      // If it is part of the input, reading it there reports the fault.
      if (error instanceof YamlError) return [];
      throw error;
    }
  }
}
