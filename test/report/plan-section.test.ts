import { planSection } from '../../src/report/plan-section';

const change = (action, name, file) => ({ action, object: { apiVersion: 'v1', kind: 'Secret', name, file } });

test('names the file only where two changes have one title', () => {
  const changes = [
    change('remove', 'a', 'dev/all.yaml'),
    change('create', 'a', 'prod/all.yaml'),
    change('create', 'b', 'prod/all.yaml'),
  ];
  const section = planSection({ changes, preexisting: 0 } as any);
  for (const text of [section.text(false), section.markdown()]) {
    expect(text.match(/Secret .*/g)).toEqual(['Secret a: in dev/all.yaml', 'Secret a: in prod/all.yaml', 'Secret b']);
  }
});
