import { diagramOf, TONES } from './diagram';
import { Graph } from './graph';

/** Mermaid's default `maxEdges` and `maxTextSize`. A diagram cannot raise them for itself. */
const MOST_ARROWS = 500;
const MOST_CHARACTERS = 50_000;

export function renderMermaid(graph: Graph): string {
  const { boxes, arrows } = diagramOf(graph);
  const styles = Object.entries(TONES)
    .filter(([tone]) => boxes.some((box) => box.tone === tone))
    .map(
      ([tone, { fill, stroke }]) =>
        `classDef ${tone} ` +
        `fill:${fill},stroke:${stroke},color:#172b4d${tone === 'undeclared' ? ',stroke-dasharray:4 3' : ''}`,
    );
  return `${[
    'flowchart LR',
    ...boxes.map(({ name, lines, tone }) => `${name}["${lines.map(mermaidText).join('<br>')}"]:::${tone}`),
    ...arrows.map(({ from, to, label, strands }) => `${from} ${strands ? '-->' : '-.->'}|${label}| ${to}`),
    ...styles,
    ...boxes.filter(({ asked }) => asked).map(({ name }) => `style ${name} stroke-width:3px`),
  ].join('\n  ')}\n`;
}

/** Whether Mermaid, as forges configure it, would refuse to draw this. */
export function exceedsMermaidLimits(diagram: string): boolean {
  return diagram.length > MOST_CHARACTERS || (diagram.match(/->\|/g) ?? []).length > MOST_ARROWS;
}

/**
 * Even in quotes Mermaid reads Markdown, HTML, icons, formulas and `direction LR`, so all but plain characters become
 * entities.
 */
function mermaidText(text: string): string {
  // It looks for `$$`, `\n` and `fa:fa-` after it has read the entities, so only an invisible joiner stops those.
  return text
    .replace(/\$(?=\$)|\\(?=n)|:(?=fa-)/g, '$&\u2060')
    .replace(/[^\p{L}\p{N} .,/-]|(?<=direction) |(?<=www)\./gu, (character) => `#${character.codePointAt(0)};`);
}
