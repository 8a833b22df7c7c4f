import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ruleIndex } from './rule-index';

writeFileSync(join(__dirname, '../docs/rules/README.md'), ruleIndex());
