import { Finding } from '../../src/check/finding';
import { renderGithub } from '../../src/report/github';
import { renderJson } from '../../src/report/json';
import { renderMarkdown } from '../../src/report/markdown';
import { Report } from '../../src/report/report';
import { renderSarif } from '../../src/report/sarif';
import { renderText } from '../../src/report/text';

const bucket = {
  apiVersion: 's3.aws.m.upbound.io/v1beta1',
  kind: 'Bucket',
  name: 'receipts',
  namespace: 'orders',
  file: 'dist/my app.yaml',
  line: 7,
};
const finding: Finding = {
  rule: 'two-owners',
  severity: 'error',
  outcome: 'destroyed',
  message: 'two objects own one bucket',
  fix: 'keep one',
  objects: [bucket, { ...bucket, name: 'copy', line: 20 }],
};
const empty: Report = {
  command: 'check',
  findings: [],
  acknowledged: [],
  notJudged: [],
  objects: 2,
  files: 1,
  rules: [
    { id: 'two-owners', severity: 'error', summary: 'Two owners.' },
    { id: 'other', severity: 'note', summary: 'Other.' },
  ],
};
const report: Report = {
  ...empty,
  findings: [finding],
  acknowledged: [{ ...finding, objects: [bucket], reason: 'on purpose' }],
  notJudged: [{ file: 'chart/a.yaml', line: 1, reason: 'template', message: 'this is a template', fix: 'render it' }],
};
const SUMMARY = 'Checked 2 objects in 1 file: 1 error, 1 acknowledged, 1 file not judged.';

test('text', () => {
  expect(renderText(empty, false)).toBe('Checked 2 objects in 1 file: no findings.\n');
  expect(renderText(report, false)).toBe(`not judged: this is a template
  --> chart/a.yaml:1
  fix: render it

error[two-owners]: two objects own one bucket
  --> dist/my app.yaml:7  Bucket orders/receipts
      dist/my app.yaml:20  Bucket orders/copy
  outcome: destroyed
  fix: keep one

${SUMMARY}
For more about a rule: cdk8s-crossplane explain two-owners
`);
  expect(renderText(report, true)).toContain('\x1b[31merror[two-owners]');
});

test('JSON', () => {
  expect(JSON.parse(renderJson(report))).toEqual({
    findings: [finding],
    acknowledged: report.acknowledged,
    notJudged: report.notJudged,
    unseen: [],
    summary: { objects: 2, files: 1, errors: 1, warnings: 0, notes: 0 },
  });
});

test('Markdown', () => {
  expect(renderMarkdown(report).split('\n\n')).toEqual([
    '<!-- cdk8s-crossplane check -->\n## cdk8s-crossplane check',
    `**${SUMMARY}**`,
    '### error: `two-owners` (destroyed)',
    '**Problem:** two objects own one bucket',
    '- `Bucket orders/receipts` at `dist/my app.yaml:7`\n- `Bucket orders/copy` at `dist/my app.yaml:20`',
    '**Fix:** keep one',
    '### Not judged: this is a template',
    '- `chart/a.yaml:1`',
    '**Fix:** render it',
    'Acknowledged: `two-owners` for `Bucket orders/receipts` at `dist/my app.yaml:7`: on purpose\n',
  ]);
});

test('a title goes into the heading and the marker, and stays text in both', () => {
  expect(renderMarkdown(empty, 'prod').split('\n', 2)).toEqual([
    '<!-- cdk8s-crossplane check prod -->',
    '## cdk8s-crossplane check: prod',
  ]);
  expect(renderMarkdown(empty, 'a -->\n<b>').split('\n', 2)).toEqual([
    '<!-- cdk8s-crossplane check a%20--%3E%0A%3Cb%3E -->',
    '## cdk8s-crossplane check: a --&gt;\\\\n&lt;b&gt;',
  ]);
});

test('a flag with a unit can be copied from the Markdown, and an address is still no link', () => {
  const markdown = renderMarkdown({ ...empty, findings: [{ ...finding, fix: '--approve A/b@envs/dev c@d.org _@e' }] });
  expect(markdown).toContain('--approve A/b@envs/dev c@&#8288;d.org \\_@&#8288;e');
});

test('Markdown fits a comment, keeps the errors and says what it cut', () => {
  const markdown = renderMarkdown({
    ...empty,
    findings: [...Array(1000).fill({ ...finding, severity: 'warning' }), finding],
  });
  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown).toContain('### error');
  expect(markdown).toContain(`${1001 - markdown.match(/^### /gm)!.length} more items did not fit`);
});

test('GitHub annotations', () => {
  expect(renderGithub(report).split('\n')).toEqual([
    '::error file=dist/my app.yaml,line=7,title=two-owners (destroyed)::two objects own one bucket%0AFix: keep one%0Adist/my app.yaml:7',
    '::notice file=chart/a.yaml,line=1,title=not judged::this is a template%0AFix: render it%0Achart/a.yaml:1',
    SUMMARY,
    '',
  ]);
});

describe('SARIF', () => {
  const runOf = (of: Report) => JSON.parse(renderSarif(of, '1.2.3')).runs[0];
  const at = (uri: string, startLine: number) => ({
    physicalLocation: { artifactLocation: { uri }, region: { startLine } },
  });

  test('holds rules, results and what was not judged, and no acknowledged finding', () => {
    expect(runOf(report)).toMatchObject({
      tool: {
        driver: {
          name: 'cdk8s-crossplane',
          version: '1.2.3',
          rules: [{ id: 'two-owners', shortDescription: { text: 'Two owners.' } }],
        },
      },
      invocations: [{ toolExecutionNotifications: [{ locations: [at('chart/a.yaml', 1)] }] }],
      results: [
        {
          ruleId: 'two-owners',
          level: 'error',
          locations: [at('dist/my%20app.yaml', 7)],
          relatedLocations: [at('dist/my%20app.yaml', 20)],
          suppressions: [],
        },
      ],
    });
  });

  const hashesOf = (...objects: object[]) =>
    runOf({ ...empty, findings: objects.map((own) => ({ ...finding, objects: [{ ...bucket, ...own }] })) }).results.map(
      ({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash,
    );

  test('a fingerprint stays when the object moves', () => {
    expect(hashesOf({})).toEqual([expect.stringMatching(/^[0-9a-f]{16}:1$/)]);
    expect(hashesOf({ file: 'other.yaml', line: 90 })).toEqual(hashesOf({}));
  });

  test('no two results share a fingerprint, and that of prod does not depend on dev', () => {
    const hashes = hashesOf({ unit: 'dev' }, { unit: 'prod' }, { name: 'other' }, {}, { file: 'copy.yaml' });
    expect(new Set(hashes).size).toBe(5);
    expect(hashesOf({ unit: 'prod' })).toEqual([hashes[1]]);
  });

  test('every result has a place, relative to the working folder', () => {
    const findings = [
      { ...finding, objects: [] },
      { ...finding, objects: [{ ...bucket, file: `${process.cwd()}/a.yaml` }] },
    ];
    expect(runOf({ ...empty, findings, configurationFile: 'ci.yaml' }).results).toMatchObject([
      { locations: [at('ci.yaml', 1)] },
      { locations: [at('a.yaml', 7)] },
    ]);
  });
});

test('a command can add a section of its own', () => {
  const section = { json: () => ({ changes: [1] }), text: () => 'one change\n', markdown: () => '*one* change' };
  expect(JSON.parse(renderJson({ ...report, section })).changes).toEqual([1]);
  expect(renderText({ ...report, section }, false)).toMatch(/^one change\n\nnot judged/);
  expect(renderMarkdown({ ...report, section })).toContain('*one* change\n\n### error');
});

describe('a hostile name stays text', () => {
  const name = 'a\x1b[2J\r\n::error::x\n# <img src=x> [b](https://c) @team `d` %0A';
  const hostile = {
    ...empty,
    findings: [{ ...finding, message: name, fix: 'x', objects: [{ ...bucket, name, file: 'a,line=1::b\n.yaml' }] }],
  };

  test('on a terminal', () => {
    expect(renderText(hostile, false)).toContain('a\\u001b[2J\\u000d\\n::error::x\\n#');
    expect(renderText(hostile, false)).not.toMatch(/\x1b|\r|^::/m);
  });

  test('in Markdown', () => {
    const [, , , problem, objects] = renderMarkdown(hostile).split('\n\n');
    expect(problem).toContain('&lt;img src=x&gt; \\[b\\](https:&#8288;//c) @&#8288;team \\`d\\`');
    expect(objects).toMatch(/^- `` Bucket orders\/a.*`d` %0A `` at `a,line=1::b\\n.yaml:7`$/);
  });

  test('in a workflow command', () => {
    const lines = renderGithub(hostile).trimEnd().split('\n');
    expect(lines).toHaveLength(2);
    expect(lines[0]).toMatch(/^::error file=a%2Cline=1%3A%3Ab\\n.yaml,line=7,.* %250A%0AFix/);
  });

  test('in SARIF', () => {
    expect(JSON.parse(renderSarif(hostile, '1')).runs[0].results[0].message.text).toContain('\\[b\\](https://c)');
  });
});
