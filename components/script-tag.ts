// `dicelink.js`, for a script tag. It has no static import, so it runs with or without `type="module"`.
import { defineElements } from './elements.ts';

// A classic script from another origin cannot import by relative URL, but it knows its own.
const own = (document.currentScript as HTMLScriptElement | null)?.src;

/** Only a script tag may name the folder: whoever can write one can run any code already. */
function urlOf(file: string): string {
  const folder = document.querySelector<HTMLElement>('script[data-dicelink-folder]')?.dataset.dicelinkFolder?.trim();
  const base = folder ? new URL(folder.replace(/(\/?dicelink\.js|\/)?$/, '/'), document.baseURI) : own;
  return base ? new URL(file, base).href : `./${file}`;
}

defineElements(async (view) => import(/* @vite-ignore */ urlOf(`${view}.js`)));
