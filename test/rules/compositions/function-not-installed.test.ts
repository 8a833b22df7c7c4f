import { object } from '../../fixtures';
import { composition, entry } from '../../render/fixtures';
import { ruleTable } from '../table';

const STUDIO = composition([entry('a')]);
const installed = (name, image = 'function-patch-and-transform') =>
  object('pkg.crossplane.io/v1', 'Function', name, {
    spec: { package: `xpkg.crossplane.io/crossplane-contrib/${image}:v0.9.0` },
  });

ruleTable('function-not-installed', [
  ['under that name', [STUDIO, installed('function-patch-and-transform')], []],
  ['under another name', [STUDIO, installed('patcher')], ['warning stuck Composition/studio'], 'name: patcher'],
  ['only another function', [STUDIO, installed('kcl', 'function-kcl')], ['note stuck Composition/studio']],
  ['no Function at all', [STUDIO], []],
]);
