// Where everything lies: opponents along the far rim of the table, and the player's own things at the near one.
import { css } from 'lit';

export const boardStyles = css`
  :host {
    display: flex;
    flex: 1;
    flex-direction: column;
  }
  .board {
    --target: 44px;
    --largest: 72px;
    --arc: 10px;
    display: grid;
    flex: 1;
    grid-template: auto 1fr repeat(4, auto) / repeat(24, minmax(0, 1fr));
    gap: 3px 0;
    max-height: 820px;
  }
  .cloth {
    grid-area: 1 / 1 / 4 / 25;
    margin: 38px -4px 14px;
    border: 5px solid #7b4f22;
    border-radius: 46% / 42%;
    background: radial-gradient(closest-side, #ffffff30, #ffffff0c) var(--felt);
    box-shadow:
      inset 0 0 0 1px #d9ae6a88,
      inset 0 4px 18px #0007,
      0 4px 10px #0007;
  }
  .middle {
    grid-area: 2 / 1 / 3 / 25;
  }
  .players .own {
    grid-area: 3 / 1 / 4 / 25;
  }
  .dice-board {
    grid-area: 4 / 1 / 5 / 25;
  }
  .holding {
    grid-area: 5 / 1 / 6 / 25;
  }
  .passing,
  .bar {
    display: flex;
    gap: 6px;
    align-items: center;
    min-height: 48px;
    overflow-wrap: anywhere;
  }
  .passing {
    margin-bottom: 6px;
    font-weight: 600;
    line-height: 1.15;
  }
  .bar {
    grid-area: 6 / 1 / 7 / 25;
    justify-self: center;
    width: min(100%, 620px);
    font-size: 13px;
    line-height: 1.2;
  }
  .bar button {
    flex: none;
    max-width: 46%;
    min-height: 44px;
    padding: 2px 10px;
    font-size: 14px;
    overflow-wrap: normal;
  }
  .bar p {
    padding: 1px 6px;
    border-radius: 10px;
    text-align: center;
  }
  .bar .answer {
    background: var(--paper);
    color: var(--ink);
  }
  @media (max-height: 599px) {
    .board {
      --arc: 0px;
      --pips: 19px;
    }
    /* A phone on its side has the player's own things beside the table. */
    @container (min-width: 530px) {
      .board {
        grid-template: 30px minmax(70px, auto) 1fr auto / repeat(24, minmax(0, 1fr)) 8px 45%;
        gap: 0;
      }
      .players li {
        grid-row: 1 / 3;
      }
      .cloth {
        grid-row: 1 / 5;
        margin-bottom: 0;
      }
      .middle {
        grid-row: 3 / 5;
      }
      .players .own {
        grid-area: 1 / 26;
      }
      .dice-board {
        grid-area: 2 / 26;
      }
      .holding {
        grid-area: 3 / 26;
        align-self: center;
      }
      .bar {
        grid-area: 4 / 26;
      }
    }
  }
  @container (min-width: 900px) {
    @media (min-height: 700px) {
      .board {
        --target: 60px;
        --largest: 92px;
        --share: 15cqw;
        --pips: 32px;
        --arc: 0px;
      }
      .players li {
        --avatar: 44px;
        --card: 30px;
        width: min(100% - 8px, 190px);
        padding: 6px 10px;
        font-size: 16px;
      }
      .players .pair {
        width: 15em;
      }
      .sheets {
        zoom: 1.2;
      }
      .players .own {
        --avatar: 38px;
        font-size: 18px;
      }
      .board:not(.scored) :is(.west, .east) {
        grid-area: 2 / 1 / 3 / 6;
      }
      .board:not(.scored) .east {
        grid-column: 20 / 25;
      }
      .middle {
        grid-column: 6 / 20;
      }
      .cloth {
        margin: 56px 70px 20px;
        border-width: 10px;
      }
      .dice-board {
        grid-area: 5 / 1 / 6 / 10;
        align-self: center;
      }
      .holding {
        grid-column: 10 / 25;
      }
      .bar,
      .bar button {
        font-size: 16px;
      }
    }
  }
`;
