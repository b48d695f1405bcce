import { css } from 'lit';

/** A small piece of table top in a post. */
export const figureStyles = css`
  .figure {
    position: relative;
    max-width: 480px;
    padding: 10px;
  }
  .figure > p {
    text-align: center;
  }
`;
