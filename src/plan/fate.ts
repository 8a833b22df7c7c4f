import { Managed } from '../model/managed';

export { typeOf } from '../catalog/groups';
export { wrappedBy } from '../model/wrapped';

export const hasExternalResource = ({ deletion }: Managed): boolean => deletion.hasExternalResource;
export const destroysOnDelete = ({ deletion }: Managed): boolean => deletion.destroys;
