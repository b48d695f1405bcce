// The place of a seat's avatar. Its picture comes with the flair.
import { css, html, type TemplateResult } from 'lit';

export const avatar = (names: string[], seat: number): TemplateResult =>
  html`<dicelink-avatar .names=${names} .seat=${seat}></dicelink-avatar>`;

export const avatarStyles = css`
  dicelink-avatar {
    display: block;
    flex: none;
    width: var(--avatar, 28px);
    height: var(--avatar, 28px);
  }
`;

/** Art and sound. A game goes on without them. */
export const loadFlair = (): void => void import('../flair/flair.ts').catch(reportError);
