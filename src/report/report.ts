import { NotJudged } from './not-judged';
import { AcknowledgedFinding, Finding } from '../check/finding';
import { Unseen } from '../model/sources/unseen';
import { RuleInfo, SeverityName } from '../rules/rule';

export const FORMATS = ['text', 'json', 'markdown', 'sarif', 'github'] as const;
export type Format = (typeof FORMATS)[number];

/**
 * What a command shows before its findings, already in each format. SARIF and GitHub annotations hold findings only.
 */
export interface ReportSection {
  /** Further top-level fields. */
  json(): Readonly<Record<string, unknown>>;
  text(color: boolean): string;
  markdown(): string;
}

export interface Report {
  readonly command: 'check' | 'plan';
  readonly findings: readonly Finding[];
  readonly acknowledged: readonly AcknowledgedFinding[];
  /** Only if a baseline was used: the findings that it has, and how many of its entries match none. */
  readonly baseline?: { readonly file: string; readonly findings: readonly Finding[]; readonly fixed: number };
  readonly notJudged: readonly NotJudged[];
  /** What could not be seen. In a plan, only what did not change: the rest is among the findings. */
  readonly unseen?: readonly Unseen[];
  /** How many objects were judged, and how many files held them. */
  readonly objects: number;
  readonly files: number;
  /** Every rule that a finding may name. */
  readonly rules: readonly RuleInfo[];
  /** Where a finding without objects, such as an unused acknowledgement, is shown. */
  readonly configurationFile?: string;
  readonly section?: ReportSection;
}

export function countOf(report: Report, severity: SeverityName): number {
  return report.findings.filter((finding) => finding.severity === severity).length;
}

export function fails(report: Report, strict: boolean): boolean {
  return countOf(report, 'error') > 0 || (strict && countOf(report, 'warning') > 0);
}
