import { App } from 'cdk8s';
import { annotateForArgoCd } from './argo-cd';
import { chooseEngine, chosenEngineOf } from './engine-choice';
import { annotateForFlux, FLUX_LAYOUT } from './flux';
import { annotateForHelm } from './helm';
import { writeAsTemplates } from './helm-template';
import { annotateForKapp } from './kapp';
import { addKappConfig } from './kapp-config';
import { annotateForKubectl, KUBECTL_LAYOUT } from './kubectl';
import { writeByLayer } from './layered-output';
import { EngineName } from '../model/engines/engine';
import { DELIVERY_ANNOTATION } from '../model/keys';
import { Model } from '../model/model';
import { FormatChanges } from '../synth/output/writer';
import { Output, Synthesis } from '../synth/synthesis';

/**
 * Makes an app's output safe for the engine that applies it, so that nothing is deleted before what needs it.
 *
 * It covers every object in the app, whichever library made it and whenever it was added. Annotations that you wrote are kept.
 */
export class Delivery {
  /** Adds sync waves and sync options. Sync the output with an `ArgoCdApplication`. */
  public static argoCd(app: App): void {
    deliver(app, 'argo-cd', annotateForArgoCd);
  }

  /** Writes a folder per layer, and keeps from pruning what has to outlive the resources. See `FluxKustomizations`. */
  public static flux(app: App): void {
    deliver(app, 'flux', annotateForFlux, () => writeByLayer(app, 'Delivery.flux', FLUX_LAYOUT));
  }

  /** Adds change groups and change rules, and a chart that holds kapp's wait rules. */
  public static kapp(app: App): void {
    deliver(app, 'kapp', annotateForKapp, () => addKappConfig(app));
  }

  /** Has Helm keep what has to outlive the resources, and escapes the YAML so that Helm evaluates none of your text. */
  public static helm(app: App): void {
    deliver(app, 'helm', annotateForHelm, () => writeAsTemplates(app));
  }

  /** Writes a numbered file per layer, to apply in order and to delete in reverse. */
  public static kubectl(app: App): void {
    deliver(app, 'kubectl', annotateForKubectl, () => writeByLayer(app, 'Delivery.kubectl', KUBECTL_LAYOUT));
  }

  private constructor() {}
}

function deliver(
  app: App,
  engine: EngineName,
  annotate: (model: Model, output: Output) => void,
  setUp?: () => FormatChanges,
): void {
  if (typeof app?.synth !== 'function') {
    throw new Error('a Delivery orders the whole app: pass the App, not a chart or another construct');
  }
  const chosen = chosenEngineOf(app);
  if (chosen === engine) {
    return;
  }
  if (chosen) {
    throw new Error(
      `the app is already delivered by ${chosen}, and ${engine} deletes in another order: use an App for each engine`,
    );
  }
  const changes = setUp?.();
  chooseEngine(app, engine);
  const synthesis = Synthesis.of(app);
  synthesis.format = { ...changes, delivery: engine };
  synthesis.onModel((model, output) => {
    for (const object of model.objects) {
      output.annotate(object, DELIVERY_ANNOTATION, engine);
    }
    annotate(model, output);
  });
}
