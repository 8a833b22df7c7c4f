import { groupKindKey } from '../../catalog/facts';
import { DELETION_ATTEMPT_ANNOTATION } from '../../model/keys';
import { ModelObject } from '../../model/model-object';
import { shellWord } from '../wording';

/** The command that takes the record of a refused delete off an object, so that no Usage replays that delete. */
export function forgetRefusalCommand(object: ModelObject): string {
  const type = object.group ? groupKindKey(object) : object.kind;
  const place = object.namespace ? ['--namespace', shellWord(object.namespace)] : [];
  const target = [type.toLowerCase(), object.name].map(shellWord);
  return ['kubectl', 'annotate', ...target, ...place, `${DELETION_ATTEMPT_ANNOTATION}-`].join(' ');
}
