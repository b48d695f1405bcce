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
    grid-template: 'players' auto 'middle' 1fr 'hand' auto / minmax(0, 1fr);
    gap: 6px;
  }
  .passing {
    flex-wrap: nowrap;
    min-height: 60px;
    padding-bottom: 6px;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .middle > .button {
    justify-self: center;
  }
  .players {
    --die: 24px;
    display: grid;
    grid-area: players;
    grid-template-columns: minmax(0, 1fr);
    gap: 3px;
    align-content: start;
  }
  .players li {
    display: flex;
    flex-wrap: wrap;
    gap: 0 6px;
    align-items: center;
    min-height: 34px;
    padding: 1px 6px;
    border-radius: 10px;
    background: var(--shade);
    line-height: 1.05;
  }
  .players .turn {
    box-shadow: inset 0 0 0 2px var(--accent);
  }
  .total {
    width: 28px;
    text-align: center;
  }
  .who {
    display: grid;
    flex: 1;
    min-width: 0;
    font-size: 14px;
    text-align: left;
  }
  .who bdi {
    padding-block: 1px;
    text-align: left;
  }
  .mine .who bdi {
    color: var(--accent);
    font-weight: 700;
  }
  .players small {
    font-size: 10px;
  }
  .slots {
    display: flex;
    gap: 2px;
    align-items: center;
  }
  .slot {
    display: flex;
    gap: 2px;
    min-width: 12px;
    min-height: calc(var(--die) + 4px);
    padding: 2px;
    border-radius: 7px;
    background: #ffffff1c;
  }
  .slot.trumps {
    background: #ffcd4d38;
  }
  .past {
    opacity: 0.45;
  }
  .met {
    border-radius: 6px;
    box-shadow: 0 0 0 2px #fff;
  }
  .tricks {
    display: grid;
    min-width: 32px;
    text-align: center;
  }
  .tricks b {
    font-size: 18px;
  }
  .open {
    --card: 26px;
    display: flex;
    gap: 2px;
    width: 100%;
    padding: 3px 0;
  }
  .middle {
    display: grid;
    grid-area: middle;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
    align-content: center;
  }
  .middle.paper {
    gap: 10px;
    align-content: start;
    align-self: center;
  }
  .centre,
  .pieces {
    --die: 40px;
    display: flex;
    flex-wrap: wrap;
    gap: 4px 3px;
    justify-content: center;
  }
  .centre {
    padding: 6px 2px;
    border-radius: 16px;
    background: var(--shade);
  }
  button.piece {
    min-width: 44px;
    min-height: 44px;
    border-radius: 8px;
    transition: translate 0.12s;
  }
  .centre [aria-pressed='true'] {
    box-shadow: 0 0 0 3px var(--accent);
  }
  .barred > svg {
    filter: brightness(0.62) saturate(0.8);
  }
  .legal {
    translate: 0 -3px;
  }
  .pieces .legal > :first-child {
    box-shadow:
      0 0 0 2px var(--accent),
      0 4px 6px #0008;
  }
  .legal[aria-pressed='true'] {
    translate: 0 -14px;
  }
  .sent {
    opacity: 0.3;
    translate: 0 -16px;
  }
  .bar {
    --die: 28px;
    display: flex;
    gap: 8px;
    align-items: center;
    min-height: 44px;
    font-size: 13px;
  }
  .hand {
    display: grid;
    grid-area: hand;
    grid-template-columns: minmax(0, 1fr);
    gap: 8px;
    padding-bottom: 4px;
  }
  .pieces {
    --card: 41px;
    gap: 8px 0;
    align-items: center;
    margin-inline: -5px;
  }
  .pieces.small {
    --card: min(40px, 8.4cqw);
    gap: 2px;
  }
  .note {
    padding: 5px 10px;
    border-radius: 10px;
    background: var(--paper);
    color: var(--ink);
    font-size: 14px;
    line-height: 1.25;
    text-align: center;
  }
  .waiting {
    padding: 20px;
    font-size: 14px;
    text-align: center;
  }
  progress {
    justify-self: center;
    width: min(70%, 320px);
    accent-color: var(--accent);
  }
  h3 {
    margin: 0;
    font-size: 14px;
  }
  .last {
    --card: 36px;
    --die: 32px;
  }
  .summary {
    font-size: 14px;
  }
  .summary tbody th {
    max-width: 84px;
  }
  .summary .made {
    background: var(--tint);
  }
  @container (min-width: 620px) {
    .board {
      grid-template: 'players middle' 1fr 'hand hand' auto / minmax(0, 340px) minmax(0, 1fr);
      gap: 6px 16px;
    }
  }
  @container (min-width: 620px) and (max-width: 899px) {
    .board.scored {
      grid-template-columns: minmax(0, 240px) minmax(0, 1fr);
    }
  }
  @container (min-width: 900px) {
    @media (min-height: 560px) {
      .board {
        grid-template-columns: minmax(0, 430px) minmax(0, 1fr);
        gap: 20px 28px;
        max-height: 700px;
      }
      .players {
        --die: 34px;
        gap: 8px;
        align-content: center;
      }
      .players li {
        min-height: 62px;
        padding: 4px 12px;
      }
      .who {
        font-size: 17px;
      }
      .players small {
        font-size: 12px;
      }
      .total,
      .tricks b {
        font-size: 22px;
      }
      .total {
        width: 42px;
      }
      .open {
        --card: 34px;
      }
      .middle {
        --card: 84px;
        --die: 64px;
        --place: 112px;
        gap: 14px;
      }
      .plays li {
        padding: 12px 4px 6px;
        font-size: 15px;
      }
      .bar {
        --die: 48px;
        font-size: 16px;
      }
      .centre {
        --die: 60px;
        gap: 14px;
        padding: 22px;
      }
      .pieces,
      .pieces.small {
        --card: 66px;
        --die: 56px;
        gap: 8px 5px;
      }
      .crown {
        top: -9px;
        width: 24px;
      }
      .summary,
      .note {
        font-size: 16px;
      }
    }
  }
`;
