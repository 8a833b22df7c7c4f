import { createHash } from 'node:crypto';
import { renderHtml } from '../../../../src/report/graph/html/render';
import { AWKWARD_NAMES, graphOf, resource, shop } from '../fixtures';

test('the page names no other file, and its policy allows exactly its own script and style', () => {
  const page = renderHtml(graphOf(shop()));
  const hashOf = (pattern: RegExp) => createHash('sha256').update(pattern.exec(page)![1]).digest('base64');
  expect(page).toContain(
    `"default-src 'none'; style-src 'sha256-${hashOf(/<style>(.*?)<\/style>/s)}'; script-src 'sha256-${hashOf(/<script>(.*?)<\/script>/s)}'"`,
  );
  expect(page).not.toMatch(/\b(src|href)="[^#]|url\([^#]|@import|sourceMappingURL/);
});

test('awkward names cannot end the script that holds them', () => {
  const manifests = AWKWARD_NAMES.map((name) => resource('s3/Bucket', name));
  expect(renderHtml(graphOf(manifests, { checked: true })).match(/<\/?script|<!--/gi)).toEqual([
    '<script',
    '</script',
    '<script',
    '</script',
  ]);
});
