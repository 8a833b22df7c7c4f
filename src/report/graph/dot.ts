import { DiagramBox, diagramOf, TONES } from './diagram';
import { Graph } from './graph';

export function renderDot(graph: Graph): string {
  const { boxes, arrows } = diagramOf(graph);
  return `${[
    'digraph teardown {',
    'rankdir=LR;',
    'node [shape=box, style="rounded,filled", fontname="Helvetica", fontsize=11, fontcolor="#172b4d"];',
    'edge [fontname="Helvetica", fontsize=9, color="#8993a4", fontcolor="#626f86"];',
    ...boxes.map((box) => `${box.name} [${attributesOf(box).join(', ')}];`),
    ...arrows.map(
      ({ from, to, label, strands }) => `${from} -> ${to} [label="${label}"${strands ? '' : ', style=dashed'}];`,
    ),
  ].join('\n  ')}\n}\n`;
}

function attributesOf({ lines, tone, asked }: DiagramBox): string[] {
  return [
    `label="${lines.map(dotText).join('\\n')}"`,
    `fillcolor="${TONES[tone].fill}"`,
    `color="${TONES[tone].stroke}"`,
    ...(tone === 'undeclared' ? ['style="rounded,dashed"'] : []),
    ...(asked ? ['penwidth=3'] : []),
  ];
}

/** Graphviz reads backslash escapes and HTML entities in a quoted label. */
function dotText(text: string): string {
  return text.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
}
