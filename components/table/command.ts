// How an element asks the app for something: by an event, which the table's element takes to the app's chart.
import type { AppCommand } from '../../machines/app.ts';
import type { Body } from '../../src/log/entry.ts';

export type Send = (command: AppCommand) => void;

export const sender =
  (element: Element): Send =>
  (detail) =>
    element.dispatchEvent(new CustomEvent('app-command', { detail, bubbles: true, composed: true }));

export const ask = (body: Body): AppCommand => ({ type: 'table.ask', body });
