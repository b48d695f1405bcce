import { css } from 'lit';

/** docs/games.md lists the classes that a game's own board may use. */
export const boardStyles = css`
  :host,
  .board {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 8px;
    min-width: 0;
  }
  .board {
    width: 100%;
    max-width: 760px;
    max-height: max(760px, 100%);
    margin-inline: auto;
  }
  .result {
    position: relative;
    width: 100%;
    max-width: 460px;
    margin-inline: auto;
  }
  .unranked .lead::before {
    content: none;
  }
  .notes {
    display: flex;
    gap: 2px;
    margin-top: 4px;
    font-size: 14px;
    --die: 18px;
    --card: 16px;
  }
  .notes > div {
    position: relative;
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    gap: 3px;
    place-content: start center;
    align-items: center;
    min-width: 0;
  }
  .centre {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 12px;
    align-items: center;
    justify-content: center;
    padding-block: 8px;
    text-align: center;
    overflow-wrap: anywhere;
  }
  .piece {
    display: inline-block;
    flex: none;
    vertical-align: middle;
  }
  .acting [data-type][aria-disabled='true'] .piece {
    filter: brightness(0.6);
  }
  .pieces,
  .moves {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    align-items: center;
    justify-content: center;
  }
  .moves {
    min-height: 53px;
  }
  .moves > * {
    flex: 1 1 auto;
    min-height: 50px;
  }
  .large {
    min-height: 72px;
    --die: 64px;
    --card: 64px;
  }
  .fresh .die,
  .fresh .card {
    animation: land 0.45s cubic-bezier(0.2, 0.8, 0.3, 1);
  }
  .facts {
    font-size: 20px;
    font-weight: 700;
  }
  .latest {
    min-height: 5.4em;
    font-size: 15px;
  }
  .lettered text {
    fill: var(--pip, #fff);
    font-size: 22px;
    font-weight: 800;
    text-anchor: middle;
  }
  .lettered.back {
    --pip: #f7e3b5;
    background: repeating-linear-gradient(45deg, #fff1 0 3px, #0000 3px 6px) #7b2d3b;
  }
  .passing {
    display: flex;
    gap: 8px;
    align-items: center;
    min-height: 53px;
  }
  @container (min-width: 700px) {
    .board .players button {
      --avatar: 40px;
      padding: 4px 0;
      font-size: 15px;
    }
    .notes {
      --die: 26px;
      --card: 24px;
    }
    .large {
      --die: 88px;
      --card: 96px;
    }
  }
`;
