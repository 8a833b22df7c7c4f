import { basename } from 'node:path';
import { UnitPair } from './pair-units';
import { Pair } from '../../model/collections/pair';
import { SourceDocument } from '../../model/manifest';
import { ModelObject } from '../../model/model-object';
import { Unseen } from '../../model/sources/unseen';
import { NotJudged } from '../../report/not-judged';
import { CommandError } from '../command-error';
import { Unreadable } from '../reader';
import { ARGO_SKIP_MARKER } from '../recipes/plain';
import { joinBuilt } from '../recipes/recipe';
import { rawKeyOf } from '../units/clusters';
import { unseenFile, unseenIn } from '../units/read-units';
import { isSynthesized } from '../units/survey';
import { Reading, UnitSource } from '../units/unit-source';

/** The objects of one unit in both revisions, made comparable. */
export interface Reconciled {
  readonly documents: Pair<readonly SourceDocument[]>;
  readonly unseen: Pair<readonly Unseen[]>;
  readonly readings: Pair<Reading>;
  /** Whether AFTER could not be read in full, so that what it lacks cannot be taken for removed. */
  readonly isHeld: boolean;
}

const NOTHING = joinBuilt([]);

/**
 * Reads a unit in both revisions. What one of them cannot show is taken from the other, and recorded as unseen, since
 * an engine that cannot read a unit changes nothing.
 *
 * @param isPlain whether to refuse, and not report, a file of AFTER that hides an object of BEFORE
 */
export async function reconcile({ before, after }: UnitPair, isPlain: boolean): Promise<Reconciled> {
  const [was, is] = await Promise.all([before?.read() ?? NOTHING, after?.read() ?? NOTHING]);
  const readings = { before: was, after: is };
  const unseen = {
    before: before ? [...before.unseen, ...unseenIn(before, was), ...unjudgedFiles(before, was)] : [],
    after: after ? [...after.unseen, ...unseenIn(after, is), ...unjudgedFiles(after, is)] : [],
  };
  if (before) {
    const names = new Set(after?.recipe.files.map((file) => after.repository.nameOf(file)));
    const isGone = ({ file }: Unreadable): boolean =>
      /\.ya?ml$/i.test(file) && !names.has(before.repository.nameOfShown(file));
    unseen.before.push(...was.foreign.filter(isGone).map((each) => unseenText(before, each)));
  }
  if (!before || !after) {
    return { documents: { before: was.documents, after: is.documents }, unseen, readings, isHeld: false };
  }
  if (is.asWritten && !was.asWritten) {
    return { documents: { before: was.documents, after: was.documents }, unseen, readings, isHeld: true };
  }
  if (was.asWritten && !is.asWritten) {
    const files = new Set(is.documents.map(({ origin }) => after.repository.nameOfShown(origin.file)));
    const dropped = was.documents.filter(({ origin }) => !files.has(before.repository.nameOfShown(origin.file)));
    return {
      documents: { before: [...is.documents, ...dropped], after: is.documents },
      unseen,
      readings,
      isHeld: false,
    };
  }

  const hidden = hiddenObjects({ before, after }, readings);
  if (isPlain && hidden.length) {
    const { document, problem } = hidden[0];
    throw new CommandError(problem.message, [
      `so it cannot be told whether ${ModelObject.apart(document)} is removed; correct the file, or plan the rendered output`,
    ]);
  }
  const foreign = new Set(hidden.map(({ problem }) => problem).filter((problem) => is.foreign.includes(problem)));
  unseen.after.push(...[...foreign].map((each) => unseenText(after, each)));
  const documents = [...withoutSkipped({ before, after }, readings), ...hidden.map(({ document }) => document)];
  return { documents: { before: was.documents, after: documents }, unseen, readings, isHeld: hidden.length > 0 };
}

/** The objects of BEFORE whose files are still there, and merely cannot be read any more. */
function hiddenObjects(
  { before, after }: Pair<UnitSource>,
  readings: Pair<Reading>,
): { document: SourceDocument; problem: Unreadable }[] {
  const { broken, foreign, notJudged, documents } = readings.after;
  const unread = [...broken, ...foreign, ...notJudged.filter(hidesObjects).map(asUnreadable)];
  if (!unread.length) {
    return [];
  }
  const isSingle = [before, after].some(
    ({ repository }) => repository.tree.entryAt(repository.start)?.type !== 'folder',
  );
  const problems = new Map(unread.map((each) => [isSingle ? '' : after.repository.nameOfShown(each.file), each]));
  const keys = new Set(documents.map(rawKeyOf));
  return readings.before.documents.flatMap((document) => {
    const problem =
      !keys.has(rawKeyOf(document)) &&
      problems.get(isSingle ? '' : before.repository.nameOfShown(document.origin.file));
    return problem ? [{ document, problem }] : [];
  });
}

/**
 * The objects of AFTER, without those in plain files that an engine starts to pass over. No engine is known for such a
 * unit, so a file counts as delivered in BEFORE whatever it is called.
 */
function withoutSkipped({ before, after }: Pair<UnitSource>, readings: Pair<Reading>): readonly SourceDocument[] {
  const skippedIn = ({ recipe, repository, unit }: UnitSource): Set<string> => {
    const isSkipped = (file: string): boolean =>
      (file !== repository.start && !/\.(ya?ml|json)$/.test(basename(file))) ||
      repository.textOf(file).includes(ARGO_SKIP_MARKER);
    return new Set(
      unit.owner || recipe.runsProgram ? [] : recipe.files.filter(isSkipped).map((file) => repository.show(file)),
    );
  };
  const skipped = skippedIn(after);
  if (!skipped.size) {
    return readings.after.documents;
  }
  const wereSkipped = skippedIn(before);
  const delivered = readings.before.documents.filter(({ origin }) => !wereSkipped.has(origin.file as string));
  const keys = new Set(delivered.map(rawKeyOf));
  return readings.after.documents.filter(
    (each) => !skipped.has(each.origin.file as string) || !keys.has(rawKeyOf(each)),
  );
}

/** A template, a patch or an incomplete object may stand for anything, so an edit to one is an unseen change. */
function unjudgedFiles(source: UnitSource, { notJudged, asWritten }: Reading): Unseen[] {
  // What cdk8s wrote is no template, even where Helm would take it for one, and was read in full.
  const wasRead = ({ reason, file }: NotJudged): boolean => reason === 'template' && isSynthesized(file);
  const parts = asWritten ? [] : notJudged.filter((part) => part.reason !== 'left-out' && !wasRead(part));
  return parts.map((part) => source.own({ ...unseenFile(source, part), remedy: part.fix }));
}

function unseenText(source: UnitSource, unreadable: Unreadable): Unseen {
  return source.own({ ...unseenFile(source, unreadable), remedy: 'make sure that the file held no manifests' });
}

function hidesObjects({ reason }: NotJudged): boolean {
  return reason === 'template' || reason === 'incomplete';
}

function asUnreadable({ file, line, message }: NotJudged): Unreadable {
  return { file, message: `${file}:${line}: ${message}` };
}
