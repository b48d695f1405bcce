import { css } from 'lit';

/** A small piece of table top in a post. It fills the room that its shell has held for it. */
export const figureStyles = css`
  :host {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
  }
  .figure {
    --target: 44px;
    --largest: 60px;
    position: relative;
    align-self: stretch;
    align-content: space-between;
    max-width: 480px;
    padding: 10px;
  }
  .figure > p {
    text-align: center;
  }
  .figure .tray {
    grid-template-columns: repeat(5, minmax(0, 56px));
    align-items: center;
    height: 74px;
  }
  .trumps-row {
    flex-wrap: nowrap;
  }
  @media screen {
    .on-paper {
      display: none;
    }
  }
  @media print {
    .on-screen {
      display: none;
    }
  }
`;
