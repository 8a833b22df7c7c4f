import { Manifest } from '../model/manifest';

/** The commits of a migration, in order, with what each does and what to wait for. One that changes nothing is left out. */
export const PHASES = [
  {
    name: 'observe',
    does: 'The legacy resources stop deleting, and their namespaced twins only observe.',
    waitFor: 'every legacy resource has its new policy in the cluster, and every twin is Synced and Ready',
  },
  {
    name: 'remove-legacy-usages',
    does: 'The Usages of legacy resources are removed, since they would refuse the next step.',
    waitFor: 'those Usages are gone',
  },
  {
    name: 'remove-legacy-resources',
    does: 'The legacy resources are removed. Their twins write the connection Secrets, and fill in unset parameters.',
    waitFor: 'the legacy resources are gone, and every namespaced resource is Synced',
  },
  {
    name: 'take-control',
    does: 'The namespaced resources get their real policies.',
    waitFor: 'every namespaced resource is Synced and Ready',
  },
  {
    name: 'release-legacy-configs',
    does: 'The legacy provider configs lose their protections. Stop before this step while another repository uses them.',
    waitFor: 'it has synced',
  },
  {
    name: 'remove-legacy-configs',
    does: 'The legacy provider configs are removed. Skip this step while another repository uses them.',
    waitFor: 'those configs are gone',
  },
] as const;

export type Phase = (typeof PHASES)[number]['name'];

/** The manifests that stand in the place of one object of the input in each phase. */
export type Timeline = (phase: Phase) => readonly Manifest[];

export function isBefore(phase: Phase, other: Phase): boolean {
  const positionOf = (wanted: Phase): number => PHASES.findIndex(({ name }) => name === wanted);
  return positionOf(phase) < positionOf(other);
}
