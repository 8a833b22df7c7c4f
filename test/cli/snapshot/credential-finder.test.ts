import { CredentialFinder } from '../../../src/cli/snapshot/credential-finder';

test("the name of a missing object stays whole, though a Secret's value is part of it", () => {
  const finder = new CredentialFinder();
  finder.learn({ account: Buffer.from('team-1').toString('base64') });
  expect(finder.masked('as team-1: ProviderConfig "team-12" not found')).toBe(
    'as (hidden): ProviderConfig "team-12" not found',
  );
});
