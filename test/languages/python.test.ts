import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { APPS, pacmak } from './bindings';
import { behavesLikeTypeScript } from './same-as-typescript';
import { attempt, INSTALL_TIMEOUT, ROOT, run, scratchFolder } from '../scratch';

const project = scratchFolder();
const python = join(project, 'venv/bin/python');

beforeAll(() => {
  run('python3', ['-m', 'venv', 'venv'], project);
  const built = pacmak('python', ROOT);
  const wheel = readdirSync(built).find((file) => file.endsWith('.whl'))!;
  run(python, ['-m', 'pip', 'install', join(built, wheel)], project);
}, INSTALL_TIMEOUT);

behavesLikeTypeScript((args) => attempt(python, [join(APPS, 'app.py'), ...args], project));
