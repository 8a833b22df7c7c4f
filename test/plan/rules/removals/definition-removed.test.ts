import { annotated, NO_PRUNE, store, XRD } from '../../fixtures';
import { planTable } from '../table';

const lost = ['error destroyed CompositeResourceDefinition/stores.example.org Store/store'];
const CLUSTER_XRD = { ...XRD, spec: { ...XRD.spec, scope: 'Cluster' } };

planTable('definition-removed', [
  ['a composite stays', [XRD, store()], [store()], lost],
  ['a cluster-scoped composite with a stamped namespace stays', [CLUSTER_XRD, store()], [store()], lost],
  ['a composite is kept by an annotation', [XRD, annotated(store(), NO_PRUNE)], [], lost],
  ['its composites go too', [XRD, store()], [], []],
  ['it is kept', [annotated(XRD, NO_PRUNE), store()], [store()], []],
]);
