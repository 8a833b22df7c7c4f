import { countedWith } from './parts';
import type { CloudProtection, Effect } from '../../../../plan/what-if/verdict';
import { counted } from '../../../escape';
import type { PageNode } from '../../html/page-graph';

/** What happens to the object, in one sentence. */
export function sentenceFor({ type, objects = [], detail }: Effect<string>, { role, composite }: PageNode): string {
  const count = objects.length;
  switch (type) {
    case 'destroys':
      return role === 'managed' ? 'Its external resource is destroyed.' : 'It is destroyed, with any data that it has.';
    case 'destroys-in-cluster':
      return 'Its external resource is destroyed, because its policies in the cluster are not those of its manifest.';
    case 'destroys-others':
      return `${countedWith(count, 'resource', 'is', 'are')} deleted with it, and can be destroyed.`;
    case 'unreadable':
      return role === 'managed' && !count
        ? 'Its external resource may be destroyed, because its policies cannot be read.'
        : 'Resources may be destroyed, because not all that is deleted with it could be worked out.';
    case 'takes-unseen':
      return count
        ? 'It takes along an object that may delete more than the manifests show.'
        : `It may delete more than the manifests show: ${detail}.`;
    case 'depends-on-destroyed':
      return 'Its external resource is not deleted itself, but may be lost with one that it depends on.';
    case 'strands-others':
      return `It is deleted, and ${counted(count, 'object')} that cannot do without it may get stuck.`;
    case 'strands-unseen':
      return 'It is deleted, and any composite in another repository that uses it gets stuck.';
    case 'lifts-protection':
      return 'The object that it protects can then be deleted, even by a delete that was refused earlier.';
    case 'paused':
      return 'It never finishes deleting, because it is paused or its policies are rejected.';
    case 'cloud-refuses':
      return `The cloud refuses the delete because ${detail}, so the object hangs.`;
    case 'config-in-use':
      return `It does not finish deleting while ${countedWith(count, 'resource', 'uses', 'use')} it.`;
    case 'keeps':
      return role === 'managed'
        ? `The object is deleted, and its external resource is kept${detail ? ` because of ${detail}` : ''}.`
        : 'It is deleted, and the external resources that it composes are kept.';
    case 'removes':
      return 'It is deleted from the cluster, and has no external resource.';
    case 'usage-refuses':
      return `The delete is refused, because ${count === 1 ? 'a Usage protects' : `${count} Usages protect`} it.`;
    case 'guardrails-refuse':
      return `The delete is refused by Guardrails, because ${detail}.`;
    case 'annotated':
      return `It stays in the cluster, because ${composite ? "its composite's" : 'its'} annotations tell the delivery engine to leave it.`;
    case 'not-pruned':
      return `It stays in the cluster, because ${detail ?? 'the delivery engine'} does not delete it.`;
    case 'outsider':
      return 'It stays in the cluster, because the input has no manifest of it.';
    case 'owned':
      return 'It stays until its user is gone, because Argo CD does not delete an object that has an owner.';
  }
}

/** What happens to a delete that is held up, once it no longer is. */
export function sentenceForAfterwards({ type, objects = [], afterwards }: Effect<string>, node: PageNode): string {
  if (!afterwards) {
    return '';
  }
  const condition =
    type === 'usage-refuses' ? `Without the Usage${objects.length > 1 ? 's' : ''}` : 'Once that is changed';
  const consequence = sentenceFor(afterwards, node);
  return `${condition}, ${consequence[0].toLowerCase()}${consequence.slice(1)}`;
}

export function sentenceForCloud(protection: CloudProtection | undefined): string {
  if (!protection) {
    return 'This kind has no deletion protection in the cloud that we know of.';
  }
  const { field, state } = protection;
  return {
    'on': `The cloud's own deletion protection (${field}) is switched on.`,
    'on by default': `The cloud's own deletion protection (${field}) is not set. It is on by default, so the cloud will likely refuse.`,
    'off': `The cloud's own deletion protection (${field}) is off.`,
  }[state];
}
