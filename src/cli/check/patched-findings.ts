import { Finding } from '../../check/finding';
import { CheckResult, compareFindings } from '../../check/settle';
import { PatchTarget } from '../../input/kustomize';

const RULES_ABOUT_ABSENCE: readonly string[] = ['missing-field', 'required-parameter'];

/** A base commonly leaves a required field to its overlays, so its absence proves nothing where a patch applies. */
export function allowForPatches(result: CheckResult, targets: readonly PatchTarget[]): CheckResult {
  if (!targets.length) {
    return result;
  }
  const soften = (finding: Finding): Finding => {
    if (finding.severity !== 'error' || !RULES_ABOUT_ABSENCE.includes(finding.rule)) {
      return finding;
    }
    const [object] = finding.objects;
    if (!targets.some(({ kind = object.kind, name = object.name }) => kind === object.kind && name === object.name)) {
      return finding;
    }
    return {
      ...finding,
      severity: 'warning',
      fix: `${finding.fix}; if a Kustomize patch sets it, check the output of kustomize build instead`,
    };
  };
  return { ...result, findings: result.findings.map(soften).sort(compareFindings) };
}
