import { readApplicationSet } from './application-set';
import { readApplication } from './argo-application';
import { Context, Declaration } from './declaration';
import { readFluxKustomization } from './flux-kustomization';
import { readHelmRelease } from './helm-release';
import { SourceDocument } from '../../model/manifest';

/** The units of an object for which `declaresUnits` holds. */
export async function declarationsOf(document: SourceDocument, context: Context): Promise<Declaration[]> {
  switch (document.manifest.kind) {
    case 'Application':
      return [readApplication(document, context)];
    case 'ApplicationSet':
      return readApplicationSet(document, context);
    case 'Kustomization':
      return [await readFluxKustomization(document, context)];
    default:
      return [await readHelmRelease(document, context)];
  }
}
