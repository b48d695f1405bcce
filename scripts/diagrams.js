// `npm run diagrams` draws each chart into docs/architecture.md, after the comment that names it.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CHARTS, labelOf, statesOf, transitionsOf } from './charts.js';
import { ROOT } from './run.js';

const PLACE = /<!-- chart: (\w+) -->(?:\n\n```mermaid\n.*?```)?/gs;

function diagram(chart) {
  const states = statesOf(chart.root);
  const nameOf = (node) =>
    states.filter(({ key }) => key === node.key).length > 1 && node.parent
      ? `${node.parent.key}_${node.key}`
      : node.key;
  const declare = (node) => (nameOf(node) === node.key ? node.key : `"${node.key}" as ${nameOf(node)}`);

  function inside(node) {
    const children = Object.values(node.states);
    const start = node.type === 'parallel' ? [] : [`[*] --> ${nameOf(node.initial.target[0])}`];
    return [
      ...start,
      ...children.flatMap((child) => {
        if (!Object.keys(child.states).length)
          return nameOf(child) === child.key ? child.key : `state ${declare(child)}`;
        return [`state ${declare(child)} {`, ...inside(child).map((line) => `  ${line}`), '}'];
      }),
    ];
  }

  // Transitions that stay in their state are left out. One that any state may take starts from "any".
  const arrows = states.flatMap((node) =>
    transitionsOf(node).flatMap((transition) => {
      const label = labelOf(transition);
      const from = node.parent ? nameOf(node) : 'any';
      return transition.target ? `${from} --> ${nameOf(transition.target[0])}${label && `: ${label}`}` : [];
    }),
  );
  return ['stateDiagram-v2', ...[...inside(chart.root), ...arrows].map((line) => `  ${line}`)].join('\n');
}

export function withDiagrams(page) {
  const missing = CHARTS.find(({ id }) => !page.includes(`<!-- chart: ${id} -->`));
  if (missing) throw new Error(`docs/architecture.md needs a line <!-- chart: ${missing.id} -->`);
  return page.replace(
    PLACE,
    (_, id) => `<!-- chart: ${id} -->\n\n\`\`\`mermaid\n${diagram(CHARTS.find((chart) => chart.id === id))}\n\`\`\``,
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const path = join(ROOT, 'docs/architecture.md');
  writeFileSync(path, withDiagrams(readFileSync(path, 'utf8')));
}
