import { randomUUID } from 'node:crypto';
import { App } from 'cdk8s';
import { escapeBraces } from '../input/synthesized/helm-escapes';
import { isFields } from '../model/manifest';
import { yamlOf } from '../model/yaml-text';
import { onBypass } from '../synth/cdk8s-compat/app-methods';
import { FormatChanges } from '../synth/output/writer';
import { Synthesis } from '../synth/synthesis';

/** Helm removes this from whatever a template renders, so only a YAML escape gets it through. */
const NO_VALUE = '<no value>';
const ESCAPED_NO_VALUE = '\\u003cno value>';
/** White space as Go sees it, before the last line break. */
const ENDS_IN_SPACE = /[\s\u0085]\n$/;
const END_NOTE = '# This line keeps Helm from trimming the white space above it.\n';

/** Makes the app's YAML a Helm template that renders to the objects exactly as they were written. */
export function writeAsTemplates(app: App): FormatChanges {
  Synthesis.of(app);
  onBypass(app, () =>
    console.warn(
      'cdk8s-crossplane: the app overrides synth() and never calls the inherited synth() or synthYaml(), so ' +
        'Delivery.helm could not escape its output, and Helm will evaluate any {{ in it: call one of them',
    ),
  );
  return { stringify: templateOf };
}

function templateOf(manifest: unknown): string {
  const plain = yamlOf(manifest);
  const yaml = plain.includes(NO_VALUE) ? withNoValueEscaped(manifest) : plain;
  // Helm trims white space from each document. It then adds one line break back, unless the document is a hook.
  const wouldLoseSpace = ENDS_IN_SPACE.test(yaml) || yaml.includes('helm.sh/hook');
  return escapeBraces(yaml) + (wouldLoseSpace ? END_NOTE : '');
}

/** YAML allows an escape only within double quotes. A temporary control character makes the writer use those. */
function withNoValueEscaped(manifest: unknown): string {
  const token = randomUUID();
  const marked = mapTexts(manifest, (text) => text.replaceAll(NO_VALUE, `\0${token}`));
  return yamlOf(marked).replaceAll(`\\0${token}`, ESCAPED_NO_VALUE);
}

/** A copy with every text changed, keys included. */
function mapTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') {
    return change(value);
  }
  if (Array.isArray(value)) {
    return value.map((item) => mapTexts(item, change));
  }
  if (!isFields(value) || value instanceof Date) {
    return value;
  }
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [change(key), mapTexts(member, change)]));
}
