import { labelOf, objectRow, objectRows, paged, sentence } from './parts';
import { sentenceFor, sentenceForAfterwards, sentenceForCloud } from './sentences';
import { Effect, outcomeOf } from '../../../../plan/what-if/verdict';
import type { PageNode, PageUsage, PageVerdict } from '../../html/page-graph';
import { Context } from '../context';
import { Child, html } from '../dom';
import { OUTCOME_MARKS } from '../marks';

/** The answer to "what happens if I delete this?", then what differs on other occasions, and what protects it. */
export function verdictSection(node: PageNode, verdict: PageVerdict, context: Context): HTMLElement {
  const { deleted, removed, tornDown, copies } = verdict;
  const { plan, caveats } = context.index.graph;
  const objects = deleted.type === 'usage-refuses' ? [] : (deleted.objects ?? []);
  return html(
    'section',
    '',
    html('h3', '', plan ? 'If you delete it after this change' : 'If you delete it'),
    html(
      'div',
      `card verdict ${toneOf(deleted)}`,
      html('p', 'answer', sentenceFor(deleted, node)),
      deleted.afterwards && html('p', '', sentenceForAfterwards(deleted, node)),
      deleted.type === 'destroys-others' && deleted.detail && html('p', '', beyondTheInput(deleted.detail)),
      objectRows(objects, context, 3),
      copies > 1 && html('p', 'quiet', `It is declared in ${copies} places. Each answer is the gravest of them.`),
      caveats.length > 0 && html('p', 'quiet', 'A part of the input could not be seen, and may change this.'),
    ),
    html(
      'dl',
      'occasions',
      html('dt', '', 'If you remove its manifest'),
      removed ? removal(removed, node, verdict) : withoutManifest(node, context),
      html('dt', '', 'If you tear everything down'),
      teardown(tornDown, node, verdict, context),
      ...protections(node, verdict, context),
    ),
  );
}

function beyondTheInput(detail: string): string {
  return sentence(`${detail}, whether or not it is in the input`);
}

function toneOf(effect: Effect<string>): string {
  return OUTCOME_MARKS[outcomeOf(effect)].tone;
}

function removal(effect: Effect<string>, node: PageNode, { deleted }: PageVerdict): HTMLElement {
  const text =
    effect.type === deleted.type
      ? 'The same, because the delivery engine asks for this delete.'
      : sentenceFor(effect, node);
  const isRefused = effect.type === 'usage-refuses';
  return html(
    'dd',
    `removal ${toneOf(effect)}`,
    isRefused ? 'The delivery engine tries to delete it, and succeeds as soon as no Usage protects it.' : text,
  );
}

function withoutManifest({ composite }: PageNode, context: Context): HTMLElement {
  const text = 'It has none. It is deleted with its composite, or when the Composition no longer makes it.';
  return html('dd', 'removal plain', text, composite && objectRow(composite, context));
}

function teardown(effect: Effect<string>, node: PageNode, { deleted }: PageVerdict, context: Context): HTMLElement {
  const { type, takenBy, objects = [] } = effect;
  const losesUsage = deleted.type === 'usage-refuses' && !['protected', 'stays'].includes(outcomeOf(effect));
  const sentences = [
    takenBy && `It is deleted with ${labelOf(takenBy, context)}, whatever its annotations say.`,
    losesUsage && type !== 'depends-on-destroyed' && 'A Usage no longer protects it then.',
    sentenceFor(effect, node),
  ];
  const causes = type === 'depends-on-destroyed' ? objects : [];
  return html('dd', `teardown ${toneOf(effect)}`, sentences.filter(Boolean).join(' '), objectRows(causes, context, 1));
}

function protections({ role }: PageNode, verdict: PageVerdict, context: Context): Child[] {
  const { usages, cloudProtection, deleted } = verdict;
  const canDestroy = role === 'managed' && outcomeOf(deleted.afterwards ?? deleted) === 'destroyed';
  if (!usages.length && !canDestroy) {
    return [];
  }
  const usageRows = paged(usages, (usage) => usageEntry(usage, context), 3);
  return [
    html('dt', '', 'What protects it'),
    html(
      'dd',
      'protections',
      usages.length ? usageRows : html('p', '', 'No Usage in the input protects it.'),
      canDestroy && html('p', '', sentenceForCloud(cloudProtection)),
    ),
  ];
}

function usageEntry({ id, reason, user }: PageUsage, context: Context): HTMLElement {
  return html(
    'div',
    'usage',
    objectRow(id, context, ''),
    user && html('p', 'reason', `For as long as ${labelOf(user, context)} exists.`),
    reason && html('p', 'reason', `Reason: ${reason}`),
  );
}
