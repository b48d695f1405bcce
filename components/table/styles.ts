import { css } from 'lit';

export const tableStyles = css`
  :host,
  :host > div,
  dicelink-room {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .surface {
    container-type: inline-size;
    position: relative;
    min-height: min(420px, 100dvh);
    padding: 0 8px 8px;
  }
  dicelink-notices {
    display: contents;
  }
  /* The toolbar keeps a line for toasts, so that they cover nothing and seldom move anything. */
  .with-toasts {
    align-content: start;
    min-height: 84px;
  }
  dicelink-news {
    position: absolute;
  }
  dicelink-toasts {
    order: 2;
    width: 100%;
  }
  dicelink-mute {
    width: 44px;
    height: 44px;
  }
  .inner {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 4px;
    width: 100%;
    max-width: 1120px;
    margin: 0 auto;
  }
  .inner:not(.screen) {
    container-type: inline-size;
  }
  .toolbar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    margin: 0 -4px;
  }
  .brand {
    flex: 1;
    padding: 6px 8px;
    font-size: 26px;
    font-weight: 800;
    letter-spacing: -0.5px;
  }
  .badge {
    flex: 1;
    justify-content: start;
    min-width: 44px;
    padding-inline: 4px;
    font-size: 13px;
  }
  .badge.marked {
    color: var(--accent);
  }
  .unread::after {
    content: '';
    position: absolute;
    top: 7px;
    right: 6px;
    width: 10px;
    height: 10px;
    border-radius: 50%;
    background: var(--accent);
  }
  .status {
    order: 1;
    width: 100%;
    padding: 0 4px 2px;
    font-size: 17px;
    font-weight: 700;
    line-height: 1.2;
    text-align: center;
    overflow-wrap: anywhere;
  }
  .status[data-my-turn] {
    color: var(--accent);
  }
  .calling {
    --die: 56px;
    display: grid;
    flex: 1;
    gap: 16px;
    place-content: center;
    justify-items: center;
    padding: 32px 8px;
  }
  .calling .die {
    animation-duration: 1.6s;
  }
  @container (max-width: 335px) {
    .badge span {
      position: absolute;
      clip-path: inset(50%);
    }
  }
  @container (max-width: 400px) or ((min-width: 530px) and (max-width: 700px)) {
    dicelink-mute + .icon {
      display: none;
    }
    .status {
      font-size: 15px;
    }
  }
  @container (min-width: 530px) {
    .with-toasts {
      min-height: 64px;
    }
    .status {
      order: 0;
      flex: 1;
      width: auto;
    }
    .badge {
      flex: none;
    }
  }
  @container (min-width: 1200px) {
    .screen {
      position: relative;
      max-width: 1400px;
      padding-inline-end: 280px;
    }
  }
  /* A tablet that stands upright, and a TV. */
  @media (min-height: 1000px) {
    @container (700px < width < 1100px) {
      @media (orientation: portrait) {
        .inner {
          zoom: 1.4;
        }
      }
    }
    @container (min-width: 1800px) {
      .inner {
        zoom: 1.4;
      }
    }
  }
  @container (min-width: 900px) {
    @media (min-height: 560px) {
      .status {
        font-size: 22px;
      }
    }
  }
`;
