import { join } from 'node:path';
import { defineApp } from './app';

const outdir = join(__dirname, 'dist');
defineApp({ outdir }).synth();
console.log(`The checks passed. The manifests are in ${outdir}.`);
