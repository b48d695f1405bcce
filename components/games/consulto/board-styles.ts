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
    grid-template: 'players' auto 'sheet' auto 'roll' 1fr / minmax(0, 1fr);
    gap: 6px;
  }
  .sheet,
  .result {
    position: relative;
    grid-area: sheet;
  }
  .roll {
    display: flex;
    flex-direction: column;
    grid-area: roll;
    gap: 6px;
    justify-content: end;
  }
  .roll .row {
    flex-wrap: nowrap;
    gap: 6px;
    line-height: 1.1;
  }
  .roll .row button {
    padding: 2px 10px;
    font-size: 16px;
  }
  .roll .row .button {
    font-size: 14px;
  }
  .hint {
    padding: 2px 10px;
    border-radius: 10px;
    background: var(--paper);
    color: var(--ink);
    font-size: 14px;
    text-align: center;
  }
  .left {
    display: inline-block;
    margin-inline-start: 6px;
    letter-spacing: 1px;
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
    position: relative;
    padding-inline: 1px;
  }
  .overview dicelink-avatar {
    margin: auto;
  }
  .overview tr > :first-child {
    position: sticky;
    z-index: 1;
    left: -12px;
    background: var(--paper);
    white-space: nowrap;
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
  @media (min-height: 720px) and (orientation: portrait) {
    .board {
      --box: 50px;
    }
  }
  @media (max-height: 619px) {
    .board {
      --box: 34px;
    }
  }
  @container (min-width: 530px) {
    @media (orientation: landscape) {
      .board {
        grid-template: 'sheet players' auto 'sheet roll' 1fr / minmax(0, 1fr) minmax(0, 1fr);
        gap: 6px 10px;
        max-height: 480px;
      }
      .board.over {
        max-height: none;
      }
      .players {
        flex-wrap: wrap;
      }
      .players button {
        min-width: 24%;
      }
    }
    @media (max-height: 339px) {
      .board {
        --box: 32px;
      }
    }
  }
  @container (min-width: 900px) {
    @media (min-height: 660px) {
      .board,
      .board.over {
        grid-template: 'players players' auto 'sheet overview' auto 'roll overview' 1fr / minmax(0, 460px) minmax(
            0,
            1fr
          );
        gap: 12px 20px;
        max-height: 720px;
      }
      .board.over {
        max-height: none;
      }
      .board .players button {
        --avatar: 40px;
        min-width: 0;
        padding: 4px 0;
        font-size: 15px;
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
