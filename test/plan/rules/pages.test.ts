import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTexts } from '../../../src/input/reader';
import { Model } from '../../../src/model/model';
import { plan } from '../../../src/plan/plan';
import { PLAN_RULES } from '../../../src/plan/rules';

/** A sample may name its Flux Kustomization in a comment. */
function documentsOf(text) {
  const name = /^# unit: (.*)/.exec(text)?.[1];
  const owner = { manifest: { apiVersion: 'kustomize.toolkit.fluxcd.io/v1', kind: 'Kustomization' }, origin: {} };
  const unit = name && { name, kind: 'flux-kustomization', cluster: 'default', engine: 'flux', prunes: true, owner };
  return readTexts([{ file: 'sample.yaml', text }]).documents.map(({ manifest, origin }) => ({
    manifest,
    origin: Object.assign(origin, { unit }),
  }));
}

describe.each(PLAN_RULES.map((rule) => [rule.id, rule.summary]))('docs/rules/%s.md', (id, summary) => {
  const page = readFileSync(join(__dirname, '../../../docs/rules', `${id}.md`), 'utf8');
  const approvals = Array.from(page.matchAll(/`--approve (\S+\/\S+)`/g), ([, object]) => ({
    object,
    source: 'by --approve',
  }));

  function findingsUnder(heading) {
    const section = page.split(/^## /m).find((text) => text.startsWith(heading)) ?? '';
    const revisions = Array.from(section.matchAll(/```yaml\n(.*?)```/gs), ([, text]) => new Model(documentsOf(text)));
    expect(revisions).toHaveLength(2);
    const [before, after] = revisions.map(({ objects }) => objects.flatMap(({ origin }) => origin.unit ?? []));
    const units = { before, after: [...before, ...after] };
    return plan(revisions[0], revisions[1], { approvals, units }).findings.filter(
      ({ severity }) => severity !== 'note',
    );
  }

  test('opens with the summary', () => expect(page.startsWith(`# ${id}\n\n${summary}\n`)).toBe(true));
  test('the wrong change breaks the rule', () => expect(findingsUnder('Wrong').map(({ rule }) => rule)).toContain(id));
  test('the right change does not, and has no error but a destruction to approve', () => {
    const faults = findingsUnder('Right').filter(
      ({ rule, severity }) => rule === id || (severity === 'error' && rule !== 'unapproved-destruction'),
    );
    expect(faults).toEqual([]);
  });
});
