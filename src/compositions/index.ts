export * from './api/composite';
export * from './api/composite-api';
export {
  ChoiceField,
  Field,
  FlagField,
  ListField,
  MapField,
  NumberField,
  NumberListField,
  TextField,
  TextListField,
} from './api/field';
export * from './api/field-options';
export * from './api/fields';
export * from './composition';
export { Condition, type ICondition } from './condition';
export * from './readiness';
export type { Reconciliation, RenderOptions } from './reconcile';
export { TemplatingFunction, type TemplatingFunctionProps } from './templating-function';
