import type { ChangeAction } from '../plan/changes/changes';

/** How each action is marked, counted and explained. */
export const ACTION_WORDS: Readonly<
  Record<ChangeAction, { readonly sign: string; readonly verb: string; readonly meaning: string }>
> = {
  'destroy': { sign: '-', verb: 'destroy', meaning: 'the external resource is deleted' },
  'orphan': { sign: '<', verb: 'orphan', meaning: 'the object goes, the external resource stays' },
  'hand-over': { sign: '>', verb: 'hand over', meaning: 'another object takes over the external resource' },
  'leave': { sign: '=', verb: 'leave', meaning: 'gone from the manifests, still in the cluster' },
  'remove': { sign: '-', verb: 'remove', meaning: 'the object is deleted from the cluster' },
  'adopt': { sign: '+', verb: 'adopt', meaning: 'takes over an external resource that may exist already' },
  'update': { sign: '~', verb: 'update', meaning: 'changed in place' },
  'create': { sign: '+', verb: 'create', meaning: 'new' },
};
