import { expect } from 'chai';
import '../../dist/embed/index.js';
import { until } from '../support/until.js';

const deep = (root, selector) =>
  [...root.querySelectorAll('*')].flatMap((element) => [
    ...(element.matches(selector) ? [element] : []),
    ...(element.shadowRoot ? deep(element.shadowRoot, selector) : []),
  ]);

async function show(markup, waitFor = '[part="surface"], [part="error"]') {
  const holder = document.body.appendChild(document.createElement('div'));
  holder.innerHTML = markup;
  const all = (selector) => deep(holder, selector);
  await until(() => all(waitFor).length);
  const the = (id) => all(`[data-testid="${id}"]`)[0];
  return {
    all,
    the,
    element: holder.firstChild,
    text: (id) => the(id)?.textContent.replace(/\s+/g, ' ').trim(),
    faces: (more = '') =>
      all(`[data-testid="die"]${more}`)
        .map(({ dataset }) => dataset.value)
        .join(''),
  };
}

afterEach(() => document.querySelectorAll('body > div').forEach((holder) => holder.remove()));

describe('<dicelink-dice>', () => {
  for (const values of [
    '"3 3 5 2 6"',
    '33526',
    '"3,3;5-2/6"',
    '"3&nbsp;3&nbsp;5&nbsp;2&nbsp;6"',
    '“33526”',
    '“3 3 5 2 6”',
    '"[3, 3, 5, 2, 6]"',
    '"⚂⚂⚄⚁⚅"',
  ]) {
    it(`reads values=${values}`, async () =>
      expect((await show(`<dicelink-dice values=${values}></dicelink-dice>`)).faces()).to.equal('33526'));
  }

  it('follows a changed attribute, from wrong to right too', async () => {
    const { element, faces } = await show('<dicelink-dice values="7"></dicelink-dice>');
    element.setAttribute('values', '1 2');
    await until(() => faces() === '12');
    element.setAttribute('kept', '2');
    await until(() => faces('.kept') === '2');
  });

  for (const values of ['red 3, blue 5, black', '3 ROT; 5 blau; schwarz', 'red3 die blue5 black 0'])
    it(`reads coloured dice: ${values}`, async () => {
      const { all } = await show(`<dicelink-dice values="${values}" kept="5"></dicelink-dice>`);
      expect(all('[role="img"]')[0].ariaLabel).to.equal('Dice: red 3, blue 5 (kept), black 0');
    });

  it('rolls all but the kept dice', async () => {
    const { the, faces } = await show('<dicelink-dice values="6 1 1 1 6" kept="6 6" rollable></dicelink-dice>');
    await until(() => (the('roll').click(), faces() !== '61116'));
    expect(faces()).to.match(/^6...6$/);
  });
});

describe('<dicelink-scorecard>', () => {
  for (const sheet of ['ones=3, chance=22', 'ONES = 3; Chance: 22', 'ones 3 chance 22', '{“ones”: 3, “chance”: 22}']) {
    it(`reads sheet="${sheet}"`, async () => {
      const { text } = await show(`<dicelink-scorecard dice="23345" sheet="${sheet}"></dicelink-scorecard>`);
      expect(['total', 'box-smallStraight', 'box-chance'].map(text)).to.eql([
        '25',
        'Small straightwould score30',
        'Chancefilled22',
      ]);
    });
  }

  it('puts together again what curled quotes have split', async () => {
    const { text, faces } = await show(
      '<dicelink-scorecard sheet=“ones=3, chance=22” dice=”2 3 4 5 6” rules=“free joker”></dicelink-scorecard>',
    );
    expect([text('total'), faces()]).to.eql(['25', '23456']);
  });

  it('speaks its own language beside another', async () => {
    const { all } = await show(
      '<dicelink-scorecard lang="DE"></dicelink-scorecard><div lang="nl-BE"><dicelink-scorecard></dicelink-scorecard></div>',
    );
    const names = () => all('[data-testid="box-largeStraight"] .grow').map(({ textContent }) => textContent);
    await until(() => names().length === 2);
    expect(names()).to.eql(['Große Straße', 'Grote straat']);
  });
});

describe('<dicelink-trick>', () => {
  for (const [trump, plays] of [
    ['blue 3', 'red 4, red 7 die, blue 0'],
    ['3 BLUE', '4 red; 7 Red die; 0 blue'],
    ['“blue&nbsp;3”', 'red4 red7 die blue0'],
  ]) {
    it(`reads trump="${trump}" plays="${plays}"`, async () => {
      const { text, all } = await show(`<dicelink-trick trump="${trump}" plays="${plays}"></dicelink-trick>`);
      expect(all('.plays .piece').map(({ ariaLabel }) => ariaLabel)).to.eql(['red 4', 'red 7 (die)', 'blue 0, trump']);
      expect(text('why')).to.equal('Winner: blue 0. It is the highest trump played.');
    });
  }
});

describe('an unfinished trick, and a quiz', () => {
  const TRICK = 'trump="red 1" plays="blue 2, blue 7, blue 3"';

  it('says who leads so far', async () => {
    const { text } = await show(`<dicelink-trick ${TRICK} players="4"></dicelink-trick>`);
    expect(text('why')).to.match(/^Leading after 3 of 4: blue 7\./);
  });

  it('hides the answer until the reader picks', async () => {
    const { text, all, the } = await show(`<dicelink-trick ${TRICK} quiz></dicelink-trick>`);
    expect([text('why'), all('.winning')]).to.eql(['Which piece wins?', []]);
    the('guess').click();
    await until(() => text('why').startsWith('Not that one. Winner: blue 7.'));
  });
});

describe('<dicelink-hand>', () => {
  const HAND = 'trump="blue 3" pieces="red 3, red 1, green 6, red 6 die, black"';
  for (const [plays, legal] of [
    ['red 4', 'red 6 (die), red 1'],
    ['blue 0, red 7', 'red 3'],
    ['yellow 2', 'red 3, red 6 (die), red 1, green 6'],
    ['', 'red 3, red 6 (die), red 1, green 6'],
  ])
    it(`after "${plays}" may play ${legal}`, async () => {
      const { text, all } = await show(`<dicelink-hand ${HAND} plays="${plays}"></dicelink-hand>`);
      expect([text('legal'), all('.legal').length]).to.eql([`May be played: ${legal}.`, legal.split(',').length]);
    });

  it('bars nothing without a trick', async () => {
    const { all } = await show(`<dicelink-hand ${HAND}></dicelink-hand>`);
    expect([all('[data-testid="piece"]').length, all('.barred, .legal')]).to.eql([5, []]);
  });
});

describe('<dicelink-draft>', () => {
  it('shows which pieces each die would make trumps', async () => {
    const { all, text } = await show(
      '<dicelink-draft centre="black, red 1, blue 3" pieces="red 5, green 1, green 3 die"></dicelink-draft>',
    );
    const dice = all('[data-testid="centre-die"]');
    expect(dice.map(({ ariaLabel }) => ariaLabel)).to.eql(['black 0', 'red 1, trumps: 2', 'blue 3, trumps: 1']);
    expect(text('why')).to.equal('If red 1 is left, these are trumps: green 1, red 5.');
    dice[2].click();
    await until(() => text('why').endsWith('trumps: green 3 (die).') && all('.crown').length === 1);
  });
});

describe('<dicelink-coach>', () => {
  it('says what a choice costs, and which is best', async () => {
    const { all, the, text } = await show(
      '<dicelink-coach dice="1 2 3 4 5" rolls-left="1" rules="Free Joker"></dicelink-coach>',
    );
    the('check').click();
    await until(() => /That costs \d+\.\d\d points/.test(text('answer')));
    expect(all('tbody th')[0].textContent).to.equal('Score Large straight');
    the('box-largeStraight').click();
    await until(() => text('answer').includes('That is the best choice.'));
  });
});

describe('<dicelink-replay>', () => {
  it('steps and scrubs through a checked game with all hands open', async () => {
    const { all, the } = await show('<dicelink-replay src="/test/fixtures/nokosu-v1.json"></dicelink-replay>', '.open');
    expect(all('.open .card')).to.have.length(27);
    all('[aria-label="Next move"]')[0].click();
    await until(() => /takes/.test(all('.said')[0].textContent));
    const scrub = the('scrub');
    scrub.value = scrub.max;
    scrub.dispatchEvent(new Event('input'));
    await until(() => all('.standings').length);
    expect(all('[data-testid="total"]').map(({ textContent }) => Number(textContent))).to.eql([9, 3, 12]);
  });

  it('opens at a step with its note, and goes to another file and back', async () => {
    const { all, the, text, element } = await show(
      `<dicelink-replay src="/test/fixtures/nokosu-v1.json" at="5"><p data-at="9">Later</p><p data-at="5">Here</p></dicelink-replay>`,
      '.here',
    );
    const shown = () => `${text('step')?.split(' of')[0]} ${all('.here div')[0]?.textContent}`;
    expect(shown()).to.equal('Step 5 Here');
    all('[data-testid="to-note"]')[1].click();
    element.firstChild.textContent = 'Edited';
    await until(() => shown() === 'Step 9 Edited');
    const files = new DataTransfer();
    files.items.add(new File([await (await fetch('/test/fixtures/unfinished-v1.json')).blob()], 'other.json'));
    Object.assign(the('file'), { files: files.files }).dispatchEvent(new Event('change'));
    await until(() => text('verdict')?.includes('unfinished') && shown() === 'Step 1 undefined');
    the('back').click();
    await until(() => shown() === 'Step 5 Here');
  });

  it('says that a game is unfinished', async () => {
    const { text } = await show(
      '<dicelink-replay src="/test/fixtures/unfinished-v1.json"></dicelink-replay>',
      '[data-testid="verdict"]',
    );
    expect(text('verdict')).to.include('unfinished');
  });
});

describe('a wrong attribute', () => {
  for (const [tag, attributes, named] of [
    ['dice', 'values="3 7"', 'values'],
    ['dice', 'values=“3 3 3 5 2”', 'values'],
    ['dice', 'values="3 3" kept="4"', 'kept'],
    ['scorecard', 'dice="1 2 3"', 'dice'],
    ['scorecard', 'sheet="twos=3"', 'sheet'],
    ['scorecard', 'rules="house"', 'rules'],
    ['coach', 'dice="12345" rolls-left="3"', 'rolls-left'],
    ['trick', 'trump="pink 3" plays="red 4"', 'trump'],
    ['trick', 'trump="blue 3" plays="<img src=x>"', 'plays'],
    ['dice', 'values="red 7"', 'values'],
    ['dice', 'values="red 3" kept="blue 3"', 'kept'],
    ['coach', 'dice="12345" need="lots"', 'need'],
    ['coach', 'dice="12345" need="200"', 'need'],
    ['trick', 'trump="blue 3" plays="red 4, black"', 'plays'],
    ['trick', 'trump="blue 3" plays="red 1, red 2, red 3, red 4" players="3"', 'players'],
    ['hand', 'pieces="red"', 'pieces'],
    ['hand', 'pieces="red 4" plays="red 2"', 'trump'],
    ['draft', 'centre="red 0"', 'centre'],
    ['replay', 'src="/nowhere.json"', 'src'],
    ['table', 'game="chess"', 'game'],
    ['table', 'bots="9"', 'bots'],
    ['table', 'broker="no broker"', 'broker'],
    ['table', 'ice-servers="{"', 'ice-servers'],
  ]) {
    it(`is named in place: <dicelink-${tag} ${attributes}>`, async () => {
      const { text } = await show(`<dicelink-${tag} ${attributes}></dicelink-${tag}>`, '[part="error"]');
      expect(text('error')).to.include(`“${named}”`);
    });
  }
});
