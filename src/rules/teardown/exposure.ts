import { Model } from '../../model/model';
import { ModelObject } from '../../model/model-object';
import { Managed } from '../../model/views/managed';

/** The objects that produce a Secret. Deleting one of them deletes the Secret too. */
export function writersOf(model: Model, secret: ModelObject): ModelObject[] {
  return model
    .needs(secret)
    .filter(({ kind }) => kind === 'writer')
    .map(({ to }) => to);
}

/** Each Secret that a declared config reads, with the config's users that need it to finish deleting. */
export function* credentialsInUse(
  model: Model,
): Iterable<{ config: ModelObject; secret: ModelObject; users: Managed[] }> {
  for (const config of model.withRole('config')) {
    const users = model.usersOf(config).filter(({ connectsToDelete }) => connectsToDelete);
    if (!users.length) {
      continue;
    }
    const secrets = new Set(
      model
        .needs(config)
        .filter(({ kind }) => kind === 'credentials')
        .map(({ to }) => to),
    );
    for (const secret of secrets) {
      yield { config, secret, users };
    }
  }
}
