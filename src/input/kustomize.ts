import { basename, dirname, join, resolve } from 'node:path';
import { candidatesOfText } from './file-objects';
import { YamlError } from './yaml-document';
import { Fields, fieldsOf, listOf, textOf, valueAt } from '../model/manifest';

export const KUSTOMIZATION_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];
const COMMENTED_ENTRY = /^[ \t]*#[ \t]*- +(?:path: +)?["']?([^\s"']+)/gm;

export function isKustomization(file: string): boolean {
  return KUSTOMIZATION_NAMES.includes(basename(file));
}

/** Whether the object only steers Kustomize, and never reaches a cluster. */
export function isBuildInstruction(fields: Fields): boolean {
  return (
    (textOf(fields.apiVersion) ?? '').startsWith('kustomize.config.k8s.io/') ||
    valueAt(fields, 'metadata', 'annotations', 'config.kubernetes.io/local-config') === 'true'
  );
}

/** Which objects a patch changes. What it leaves open matches any. */
export interface PatchTarget {
  readonly kind?: string;
  readonly name?: string;
}

/** Knows what the kustomizations near some files do with them. */
export class Kustomizations {
  public readonly patchTargets: PatchTarget[] = [];

  private readonly visited = new Set<string>();
  private readonly patchOwners = new Map<string, string>();
  private readonly resources = new Set<string>();
  private readonly commentedOut = new Set<string>();

  constructor(private readonly textAt: (path: string) => string | undefined) {}

  /** Reads the kustomizations in a file's folder and above it. */
  public learnAround(file: string): void {
    for (let folder = dirname(resolve(file)); !this.visited.has(folder); folder = dirname(folder)) {
      this.visited.add(folder);
      for (const name of KUSTOMIZATION_NAMES) {
        this.learn(folder, this.textAt(join(folder, name)) ?? '');
      }
    }
  }

  /** The folder whose kustomization applies this file as a patch. */
  public patchOwnerOf(file: string): string | undefined {
    return this.patchOwners.get(resolve(file));
  }

  /** Whether the file's entry is commented out and listed nowhere else, as teams keep an alternative to a listed file. */
  public leavesOut(file: string): boolean {
    return this.commentedOut.has(resolve(file)) && !this.resources.has(resolve(file));
  }

  private learn(folder: string, text: string): void {
    const { patches, patchesStrategicMerge, patchesJson6902, replacements, resources } = mappingsIn(text)[0] ?? {};
    const pathsIn = (...lists: unknown[]): string[] =>
      lists
        .flatMap(listOf)
        .flatMap((entry) => textOf(entry) ?? textOf(valueAt(entry, 'path')) ?? [])
        .map((path) => resolve(folder, path));
    for (const path of pathsIn(patches, patchesStrategicMerge, patchesJson6902)) {
      this.patchOwners.set(path, folder);
    }
    for (const path of pathsIn(resources)) {
      this.resources.add(path);
    }
    for (const patch of [patches, patchesStrategicMerge, patchesJson6902].flatMap(listOf)) {
      this.learnTargets(folder, patch);
    }
    for (const target of listOf(replacements).flatMap((each) => listOf(valueAt(each, 'targets')))) {
      this.addTarget(valueAt(target, 'select'));
    }
    for (const [, path] of text.matchAll(COMMENTED_ENTRY)) {
      // One overlay's comment says nothing about a base that others use.
      if (dirname(resolve(folder, path)) === folder) {
        this.commentedOut.add(resolve(folder, path));
      }
    }
  }

  private learnTargets(folder: string, entry: unknown): void {
    const { target, path, patch } = fieldsOf(entry);
    if (target) {
      return this.addTarget(target);
    }
    // An entry is a patch, or the path of one.
    const written = textOf(entry) ?? textOf(patch) ?? textOf(path) ?? '';
    for (const { kind, metadata } of mappingsIn(this.textAt(resolve(folder, written)) ?? written)) {
      this.addTarget({ ...fieldsOf(metadata), kind });
    }
  }

  private addTarget(selector: unknown): void {
    // Kustomize takes regular expressions here, and anything but a plain name may match.
    const [kind, name] = ['kind', 'name'].map((field) => /^[\w-]+$/.exec(textOf(valueAt(selector, field)) ?? '')?.[0]);
    this.patchTargets.push({ kind, name });
  }
}

function mappingsIn(text: string): Fields[] {
  try {
    return text ? candidatesOfText('', text).map(({ fields }) => fields) : [];
  } catch (error) {
    // If it is part of the input, reading it there reports the fault.
    if (error instanceof YamlError) {
      return [];
    }
    throw error;
  }
}
