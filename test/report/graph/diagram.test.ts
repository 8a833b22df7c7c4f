import { AWKWARD_NAMES, config, graphOf, resource, shop } from './fixtures';
import { printable } from '../../../src/report/escape';
import { renderDot } from '../../../src/report/graph/dot';
import { renderMermaid } from '../../../src/report/graph/mermaid';

test('Mermaid draws fates, both strengths, and what is not in the input', () => {
  expect(renderMermaid(graphOf(shop())).split('\n  ').slice(0, 13)).toEqual([
    'flowchart LR',
    'n1["Bucket<br>orders/receipts<br>kept"]:::kept',
    'n2["Namespace<br>orders<br>not in the input"]:::undeclared',
    'n3["ProviderConfig<br>orders/prod"]:::plain',
    'n4["Secret<br>orders/login"]:::plain',
    'n5["Subnet<br>orders/private<br>destroyed"]:::destroyed',
    'n6["VPC<br>orders/main<br>destroyed"]:::destroyed',
    'n1 -->|config| n3',
    'n3 -->|credentials| n4',
    'n4 -->|namespace| n2',
    'n5 -->|config| n3',
    'n5 -.->|reference| n6',
    'n6 -->|config| n3',
  ]);
});

test('DOT draws the same', () => {
  const lines = renderDot(graphOf(shop()))
    .split('\n')
    .map((line) => line.trim());
  expect(lines.filter((line) => line.includes('->'))).toEqual([
    'n1 -> n3 [label="config"];',
    'n3 -> n4 [label="credentials"];',
    'n4 -> n2 [label="namespace"];',
    'n5 -> n3 [label="config"];',
    'n5 -> n6 [label="reference", style=dashed];',
    'n6 -> n3 [label="config"];',
  ]);
  expect(lines).toContain(
    'n2 [label="Namespace\\norders\\nnot in the input", fillcolor="#ffffff", color="#8993a4", style="rounded,dashed"];',
  );
});

test('a finding is written on the object to edit', () => {
  expect(renderDot(graphOf(shop(), { checked: true }))).toContain(
    '"Secret\\norders/login\\nwarning: credentials-unprotected"',
  );
});

test('objects in a cycle keep their arrows to the Namespace, since no other path leads there', () => {
  const refersTo = (name: string) => ({
    providerConfigRef: { kind: 'ClusterProviderConfig', name: 'default' },
    references: [{ dependsOn: { name, namespace: 'orders' } }],
  });
  const dot = renderDot(
    graphOf([resource('s3/Bucket', 'a', refersTo('b')), resource('s3/Bucket', 'b', refersTo('a'))]),
  );
  expect(dot.match(/label="namespace"/g)).toHaveLength(2);
});

describe.each(AWKWARD_NAMES)('the name %j', (name) => {
  const graph = graphOf([config(name)]);

  test('is one Mermaid label without markup, which decodes to it', () => {
    const [, label] = /^ {2}n2\["ProviderConfig<br>([^"<>`*$%&:\\_]*)"\]:::plain$/m.exec(renderMermaid(graph))!;
    expect(label).not.toMatch(/direction\s/);
    const decoded = label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)));
    expect(decoded).not.toMatch(/\$\$|\\n|:fa-/);
    expect(decoded.replaceAll('\u2060', '')).toBe(`orders/${printable(name)}`);
  });

  test('is one DOT string, which decodes to it', () => {
    const [, label] = /^ {2}n2 \[label="ProviderConfig\\n((?:[^"\\&]|\\["\\]|&amp;)*)", fillcolor/m.exec(
      renderDot(graph),
    )!;
    expect(label.replace(/\\(.)/g, '$1').replaceAll('&amp;', '&')).toBe(`orders/${printable(name)}`);
  });
});
