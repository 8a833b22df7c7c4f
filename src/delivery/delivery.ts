import { App } from 'cdk8s';
import { annotateForArgoCd } from './argo-cd/argo-cd';
import { chooseEngine, chosenEngineOf } from './engine-choice';
import { annotateForFlux, FLUX_LAYOUT } from './flux/flux';
import { annotateForHelm } from './helm';
import { writeAsTemplates } from './helm-template';
import { annotateForKapp } from './kapp/kapp';
import { addKappConfig } from './kapp/kapp-config';
import { annotateForKubectl, KUBECTL_LAYOUT } from './kubectl';
import { writeByLayer } from './layered-output';
import { EngineName } from '../model/engines/engine';
import { DELIVERY_ANNOTATION } from '../model/keys';
import { Model } from '../model/model';
import { oneLineError } from '../synth/mistake';
import { FormatChanges } from '../synth/output/writer';
import { Output, Synthesis } from '../synth/synthesis';

/**
 * Makes the tool that applies an app's manifests create and delete them in a safe order.
 *
 * No object is then deleted while another still needs it. This covers every object in the app, whichever library made
 * it and whenever it was added. Annotations that you wrote are kept.
 *
 * @example
 * // Call one method for each app: argoCd, flux, kapp, helm or kubectl.
 * Delivery.argoCd(app);
 */
export class Delivery {
  /** Adds sync waves and sync options. Sync the output with an `ArgoCdApplication`. */
  public static argoCd(app: App): void {
    deliver(app, 'argo-cd', annotateForArgoCd);
  }

  /**
   * Writes the manifests into one folder for each layer, and tells Flux not to prune the objects that managed resources
   * need. Deliver the folders with `FluxKustomizations`.
   */
  public static flux(app: App): void {
    deliver(app, 'flux', annotateForFlux, () => writeByLayer(app, 'Delivery.flux', FLUX_LAYOUT));
  }

  /** Adds change groups and change rules, and a chart that holds kapp's wait rules. */
  public static kapp(app: App): void {
    deliver(app, 'kapp', annotateForKapp, () => addKappConfig(app));
  }

  /**
   * Tells Helm not to delete the objects that managed resources need, and escapes the YAML so that Helm does not
   * evaluate your text as a template.
   */
  public static helm(app: App): void {
    deliver(app, 'helm', annotateForHelm, () => writeAsTemplates(app));
  }

  /** Writes the manifests into numbered files, which you apply in order and delete in reverse order. */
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
    throw oneLineError(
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
