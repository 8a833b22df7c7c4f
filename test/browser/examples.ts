import { pageFrom } from './browser';
import { defineApp as defineAws } from '../../examples/aws/app';
import { defineApp as definePlatform } from '../../examples/platform-api/app';
import { folderWith } from '../cli/run-cli';

/** The page of one of the examples. */
export function examplePage(name: 'aws' | 'platform-api'): Promise<string> {
  const outdir = folderWith({});
  (name === 'aws' ? defineAws : definePlatform)({ outdir }).synth();
  return pageFrom(['graph', outdir]);
}
