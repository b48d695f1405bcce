import { css } from 'lit';

export const boardStyles = css`
  :host {
    display: flex;
    flex: 1;
    flex-direction: column;
  }
  .board {
    display: grid;
    flex: 1;
    grid-template: 'players' auto 'sheet' 1fr 'roll' auto / minmax(0, 1fr);
    gap: 6px;
  }
  .players {
    display: flex;
    grid-area: players;
    flex-wrap: wrap;
    gap: 4px;
  }
  .players button {
    display: grid;
    flex: 1 1 22%;
    grid-template-columns: minmax(0, 1fr);
    min-width: 0;
    min-height: 44px;
    padding: 2px 8px;
    border-radius: 10px;
    background: var(--shade);
    font-size: 13px;
    line-height: 1.15;
    align-content: center;
  }
  .players b {
    font-size: 18px;
  }
  .players .turn {
    background: var(--accent);
    color: #2b2105;
  }
  .players [aria-pressed='true']:not(.turn) {
    box-shadow: inset 0 0 0 2px #fff;
  }
  .players .away bdi {
    font-style: italic;
  }
  .lead::before {
    content: '★ ';
    content: '★ ' / '';
    font-size: 13px;
  }
  .sheet,
  .result {
    grid-area: sheet;
  }
  .roll {
    display: grid;
    grid-area: roll;
    gap: 6px;
    align-content: end;
    grid-template-columns: minmax(0, 1fr);
  }
  .roll .row {
    flex-wrap: nowrap;
  }
  .hint {
    padding: 6px 10px;
    border-radius: 10px;
    background: var(--paper);
    color: var(--ink);
    font-size: 14px;
    text-align: center;
  }
  .news {
    z-index: 1;
    grid-area: 1 / 1;
    place-self: center;
    max-width: 94%;
    pointer-events: none;
  }
  .news + .tray {
    grid-area: 1 / 1;
  }
  .gone {
    visibility: hidden;
  }
  .left {
    margin-inline-start: 8px;
    letter-spacing: 2px;
    font-size: 13px;
  }
  .overview {
    display: none;
    grid-area: overview;
    padding: 6px 12px;
    overflow-x: auto;
    font-size: 14px;
  }
  .overview table {
    height: 100%;
  }
  .overview thead th {
    max-width: 72px;
    text-align: center;
  }
  .overview td {
    text-align: center;
  }
  .overview .turn {
    background: var(--tint);
  }
  .board.over {
    grid-template: 'players' auto 'sheet' auto 'overview' auto / minmax(0, 1fr);
    align-content: start;
  }
  .over .overview {
    display: block;
  }
  @container (min-width: 620px) {
    .board {
      grid-template: 'sheet players' auto 'sheet roll' 1fr / minmax(0, 1.1fr) minmax(0, 1fr);
      gap: 6px 12px;
      max-height: 480px;
    }
    .board.over {
      max-height: none;
    }
  }
  @container (min-width: 900px) {
    @media (min-height: 560px) {
      .board,
      .board.over {
        grid-template: 'players players' auto 'sheet overview' 1fr 'roll overview' auto / minmax(0, 460px) minmax(
            0,
            1fr
          );
        gap: 12px 20px;
        max-height: 720px;
      }
      .board.over {
        max-height: none;
      }
      .over > * {
        align-self: start;
      }
      .over .overview table {
        height: auto;
      }
      .overview {
        display: block;
      }
    }
  }
`;
