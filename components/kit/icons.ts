import { html, type TemplateResult } from 'lit';

const PATHS = {
  home: 'M4 11l8-7 8 7v9h-5v-6H9v6H4z',
  shield: 'M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6zM9 12l2 2 4-4',
  halfShield: 'M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6zM9 12h6',
  warning: 'M12 3l10 18H2zM12 10v5M12 18v0',
  help: 'M8 8a4 4 0 1 1 6 3.5c-1.5 1-2 1.5-2 3.5M12 20v0',
  chat: 'M4 5h16v11H10l-5 4v-4H4z',
  save: 'M12 4v11M7 10l5 5 5-5M5 20h14',
  menu: 'M4 6h16M4 12h16M4 18h16',
  close: 'M6 6l12 12M18 6L6 18',
  up: 'M6 14l6-6 6 6',
  previous: 'M15 6l-6 6 6 6',
  next: 'M9 6l6 6-6 6',
  undo: 'M4 5v6h6M5 11a8 8 0 1 1 1 6',
};

export type Icon = keyof typeof PATHS;

export const icon = (name: Icon): TemplateResult =>
  html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;

export const iconButton = (name: Icon, label: string, action: () => void, disabled = false): TemplateResult =>
  html`<button
    class="icon"
    aria-label=${label}
    title=${label}
    aria-disabled=${disabled}
    @click=${() => disabled || action()}
  >
    ${icon(name)}
  </button>`;
