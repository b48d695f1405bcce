// `dicelink.js`, for a script tag. It has no static import, so it runs with or without `type="module"`.
import { defineElements } from './shell.ts';

// A classic script from another origin cannot import by relative URL, but it knows its own.
const own = (document.currentScript as HTMLScriptElement | null)?.src;

defineElements((view) => import(/* @vite-ignore */ own ? new URL(`${view}.js`, own).href : `./${view}.js`));
