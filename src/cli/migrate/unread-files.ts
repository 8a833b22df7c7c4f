import { resolve } from 'node:path';
import { readFiles, SourceText, statIfThere } from '../../input/files';
import { isWithin } from '../../input/trees/tree';
import { Delivered } from '../../input/units/read-units';
import { isPlain } from '../../model/sources/folders';
import { Terminal } from '../terminal';

/**
 * The YAML and JSON files in the input's folders that gave no object, such as those that the configuration ignores. An
 * engine may still apply them, and would prune their objects if a step lacked them.
 *
 * @param snapshot the path of `--live`, which is never copied
 */
export async function unreadFiles(
  paths: readonly string[],
  { documents, units }: Delivered,
  snapshot: string | undefined,
  { stdin }: Terminal,
): Promise<SourceText[]> {
  const folders = units.every(isPlain) ? paths.filter((path) => statIfThere(path)?.isDirectory()) : [];
  const read = new Set(documents.flatMap(({ origin }) => (origin.file ? resolve(origin.file) : [])));
  const ignores = (path: string): boolean =>
    read.has(resolve(path)) || (snapshot !== undefined && isWithin(resolve(snapshot), resolve(path)));
  const unread: SourceText[] = [];
  for await (const source of readFiles(folders, { stdin, ignores })) {
    unread.push(source);
  }
  return unread;
}
