import { annotateUnlessWritten } from './annotate';
import { keptInsteadOfOrdered } from './retention';
import { helm, RESOURCE_POLICY } from '../model/engines/helm';
import { Model } from '../model/model';
import { Output } from '../synth/synthesis';

export function annotateForHelm(model: Model, output: Output): void {
  annotateUnlessWritten(output, keptInsteadOfOrdered(model, helm), RESOURCE_POLICY, 'keep');
}
