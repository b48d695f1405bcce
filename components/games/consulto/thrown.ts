// The tray at a table. Dice are thrown across it from the left, and those that are kept move to the near rail.
import { css } from 'lit';

export const thrownStyles = css`
  .throw {
    position: relative;
    display: grid;
    flex: 1;
    min-height: 76px;
  }
  .throw .tray {
    container-type: size;
    grid-template-columns: repeat(5, 1fr);
    gap: 0;
    padding: 0;
    overflow: hidden;
    border: 4px solid #7b4f22;
    background: linear-gradient(#0000 55%, #0004 0) #0003;
    box-shadow:
      inset 0 2px 10px #0008,
      0 0 0 1px #d9ae6a66;
  }
  .throw .tray button {
    --size: max(44px, min(15cqw, 44cqh));
    --room: calc(100cqh - var(--size) - 12px);
    --throw: calc(var(--at) * -15cqw);
    place-self: start center;
    width: var(--size);
    margin-top: 6px;
    translate: none;
    transform: translateY(calc(var(--luck) * max(1px, var(--room) - var(--size) * 1.1)))
      rotate(calc(var(--luck) * 26deg - 13deg));
    transition: transform 0.18s;
  }
  .throw .tray :is(.resting, [aria-pressed='true']) {
    transform: translateY(var(--room));
  }
  .throw .tray ::after {
    display: none;
  }
  .throw .news {
    position: absolute;
    z-index: 1;
    inset: 4px 8px 45%;
    display: grid;
    place-content: center;
    font-size: clamp(13px, 3.6cqw, 18px);
    line-height: 1.15;
    text-align: center;
    overflow-wrap: anywhere;
  }
  .news b {
    color: var(--accent);
    font-size: 1.5em;
    animation: pop 0.6s;
  }
  .throw.lucky .tray {
    box-shadow: inset 0 0 24px 4px var(--accent);
  }
`;
