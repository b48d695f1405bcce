// What this device can vouch for, in sentences.
import { msg, str } from '@lit/localize';
import { isSerious, type Fairness } from '../../src/log/fairness.ts';
import type { TableState } from '../../src/log/state.ts';
import { formatList, isolate } from '../kit/language.ts';
import { deviceNames, markLines } from '../kit/marks.ts';

/** Hints are left out. */
export function vouchingLines(
  { level, marks, unseen, unshuffled, older }: Fairness,
  state: TableState,
  names: string[],
): string[] {
  if (level === 'fair') return [msg('Your device witnessed every roll, so nobody could foresee, choose or retry one.')];
  const lines = markLines(marks.filter(isSerious), state);
  if (level === 'local')
    return [
      msg(
        'Local dice: everyone plays on one device, so no other device witnesses the rolls. They are made and recorded in the same way.',
      ),
    ];
  if (older)
    lines.push(
      msg(
        'This game began with an older version of Dicelink, whose host could cheat unnoticed. The next game is checked in full.',
      ),
    );
  if (unseen.length) {
    const rollers = formatList([...new Set(unseen.map(({ seat }) => isolate(names[seat])))]);
    const sawAll = (device: number): boolean =>
      unseen.every(({ witnesses }) => witnesses.some((witness) => witness.device === device && witness.link));
    const seen = unseen.flatMap(({ witnesses }) => witnesses.flatMap(({ device, link }) => (link ? device : [])));
    const [always, ever] = [deviceNames(state, [...new Set(seen)].filter(sawAll)), deviceNames(state, seen)];
    lines.push(
      msg(str`Rolls that your device did not witness: ${unseen.length}, by ${rollers}.`),
      always === ever ? msg(str`They were witnessed by ${always}.`) : msg(str`Each was witnessed by some of ${ever}.`),
    );
  }
  if (unshuffled)
    lines.push(
      msg(str`Deals that your device did not shuffle, so that the others could have chosen them: ${unshuffled}.`),
    );
  return lines;
}
