// Takes the indentation out of Lit's `css` and `html` templates, which a minifier must leave alone.
import ts from 'typescript';
import type { Plugin } from 'vite';

const SQUEEZE: Record<string, (text: string) => string> = {
  css: (text) =>
    text
      .replace(/\s+/g, ' ')
      .replace(/ ?([{};,]) ?/g, '$1')
      .replace(/: /g, ':')
      .replace(/;}/g, '}'),
  html: (text) => text.replace(/\s*\n\s*/g, ' '),
};

export const squeezeTemplates = (): Plugin => ({
  name: 'squeeze-templates',
  enforce: 'pre',
  transform(code, id) {
    if (!/\/components\/.*\.ts$/.test(id)) return undefined;
    const edits: { start: number; end: number; text: string }[] = [];
    const visit = (node: ts.Node): void => {
      const squeeze = ts.isTaggedTemplateExpression(node) && SQUEEZE[node.tag.getText()];
      if (squeeze) {
        const { template } = node;
        const parts = ts.isTemplateExpression(template)
          ? [template.head, ...template.templateSpans.map(({ literal }) => literal)]
          : [template];
        for (const part of parts) edits.push({ start: part.getStart(), end: part.end, text: squeeze(part.getText()) });
      }
      ts.forEachChild(node, visit);
    };
    visit(ts.createSourceFile(id, code, ts.ScriptTarget.Latest, true));
    return edits
      .sort((a, b) => b.start - a.start)
      .reduce((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), code);
  },
});
