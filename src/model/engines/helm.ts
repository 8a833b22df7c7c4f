import { Engine } from './engine';

export const RESOURCE_POLICY = 'helm.sh/resource-policy';

export const helm: Engine = {
  name: 'helm',
  keeps: (object) => object.annotation(RESOURCE_POLICY) === 'keep',
  orders: () => false,
};
