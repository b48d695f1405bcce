import { css } from 'lit';

export const padStyles = css`
  :host {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    width: 100%;
  }
  .pad,
  .veil {
    grid-area: 1 / 1;
  }
  .status {
    font-size: 17px;
    font-weight: 700;
    text-align: center;
    overflow-wrap: anywhere;
  }
  .note {
    font-size: 14px;
    text-align: center;
  }
  .columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    width: min(100%, 760px);
    margin: 0 auto;
  }
  .side,
  .page {
    display: contents;
  }
  .ending {
    order: -1;
  }
  .sheet {
    padding: 4px 6px 8px;
  }
  .sheet > p {
    padding: 6px 4px 0;
  }
  .scroll {
    position: relative;
    isolation: isolate;
  }
  .crowded {
    overflow-x: auto;
    scroll-padding-inline-start: var(--label);
  }
  .sheet table {
    /* Five columns fit a phone. With more, the last one in view is cut, which shows that the sheet goes on. */
    min-width: calc(var(--label) + var(--seats) * 70px - 110px);
    border-collapse: separate;
    border-spacing: 0;
    table-layout: fixed;
  }
  .sheet :is(th, td) {
    padding: 2px;
    text-align: center;
  }
  .sheet tr > :first-child {
    position: sticky;
    left: 0;
    z-index: 1;
    width: var(--label);
    background: var(--paper);
    font-size: 14px;
    line-height: 1.15;
    text-align: start;
  }
  .sheet thead {
    position: sticky;
    top: 0;
    z-index: 2;
    background: var(--paper);
  }
  .sheet thead bdi {
    display: block;
    font-size: 14px;
  }
  .sheet thead b {
    font-size: 20px;
  }
  .sheet .turn {
    border-radius: 8px 8px 0 0;
    background: var(--accent);
    color: #2b2105;
  }
  .sheet td.entry {
    padding: 0;
    border-inline-start: 1px solid var(--line);
  }
  .entry.due {
    background: var(--tint);
  }
  .entry button {
    display: grid;
    place-content: center;
    width: 100%;
    min-height: 44px;
    outline-offset: -3px;
    font-size: 18px;
    font-weight: 700;
    scroll-margin-top: 56px;
  }
  .shown {
    display: contents;
  }
  .open .shown::before {
    content: '+';
    color: var(--soft);
    font-weight: 400;
  }
  @media (hover: hover) {
    .entry button:hover {
      background: #8883;
    }
  }
  .actions > * {
    flex: 1 1 auto;
  }
  .ways .button {
    padding-inline: 4px;
    font-size: 14px;
  }
  .ways .button[aria-pressed='true'] {
    background: var(--tint);
    color: inherit;
    box-shadow: inset 0 0 0 2px var(--ink);
  }
  .veil {
    z-index: 1;
    display: flex;
    align-items: start;
    justify-content: center;
    margin: -4px;
    padding: 8px;
    border-radius: 16px;
    background: #000a;
  }
  .dialog {
    position: sticky;
    top: calc(var(--bar-top, 0px) + 8px);
    width: min(100%, 420px);
    max-height: calc(100dvh - var(--bar-top, 0px) - var(--bar-bottom, 0px) - 16px);
    overflow-y: auto;
  }
  .dialog :is(h2, p) {
    overflow-wrap: anywhere;
  }
  #problem:empty {
    position: absolute;
  }
  @container (min-width: 900px) {
    .status {
      font-size: 22px;
    }
    .columns {
      grid-template-columns: minmax(0, 1fr) 300px;
      width: min(100%, 520px + var(--seats) * 90px);
    }
    .side,
    .page {
      display: grid;
    }
  }
`;
