import { css } from 'lit';

export const replayStyles = css`
  :host {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: stretch;
  }
  .replay {
    container-type: inline-size;
    position: relative;
    display: flex;
    flex-direction: column;
    gap: 6px;
    padding: 8px;
  }
  .said {
    min-height: 2.7em;
    font-size: 14px;
    text-align: center;
  }
  .verdict {
    font-size: 14px;
  }
  .row:not(.wraps) {
    flex-wrap: nowrap;
  }
  [type='range'] {
    height: 44px;
    accent-color: var(--accent);
  }
  progress {
    width: 100%;
    accent-color: var(--accent);
  }
  [type='file'] {
    width: 100%;
    min-height: 44px;
  }

  .last {
    margin-top: auto;
  }
  .last .button {
    font-size: 14px;
  }
  .file {
    position: relative;
    align-content: center;
    cursor: pointer;
  }
  .file input {
    position: absolute;
    inset: 0;
    width: 100%;
    opacity: 0;
    cursor: inherit;
  }
  .file:has(:focus-visible) {
    outline: 3px solid #fff;
  }
  .notes {
    display: grid;
    gap: 6px;
  }
  .notes .paper {
    padding: 8px 12px;
    overflow-wrap: anywhere;
  }
  @media screen {
    .on-paper {
      display: none;
    }
    .notes > * {
      grid-area: 1 / 1;
    }
    .notes > :not(.here) {
      visibility: hidden;
    }
  }
  @media print {
    .on-screen {
      display: none;
    }
  }
`;
