// Installs Kustomize and Helm, and prints the folder to put on the PATH.
import { programsFolder } from './programs';

console.log(programsFolder());
