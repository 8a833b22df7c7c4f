import { CONTRACT } from './contract';

test.each(Object.entries(CONTRACT))('%s', (_, verify) => verify());
