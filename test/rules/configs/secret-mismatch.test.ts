import { config, fromSecret, secret } from '../../fixtures';
import { ruleTable } from '../table';

ruleTable('secret-mismatch', [
  ['a match', [config('p', fromSecret('n/s')), secret('n/s')], []],
  ['an empty shell', [config('p', fromSecret('n/s')), secret('n/s', { stringData: undefined })], []],
  ['not here at all', [config('p', fromSecret('n/s'))], []],
  ['another key', [config('p', fromSecret('n/s', 'ini')), secret('n/s')], ['warning stuck ProviderConfig/p Secret/s'], 'holds only key'],
  ['another namespace', [config('p', fromSecret('n/s')), secret('m/s')], ['warning wrong-target ProviderConfig/p Secret/s']],
]);
