import { writeFileSync } from 'node:fs';
import { BASELINE_FILE, currentAssembly, formatBaseline } from './api-baseline';

writeFileSync(BASELINE_FILE, formatBaseline(currentAssembly()));
console.log(`Wrote ${BASELINE_FILE}`);
