// One person at one browser, who sees and touches only what is on the screen.
import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';

const ENABLED = ':not([aria-disabled="true"])';

/** Runs in the page: what is on the screen now, in one trip. */
export function readScreen() {
  const all = [];
  const walk = (root) =>
    root
      .querySelectorAll('*')
      .forEach(
        (element) => (element.dataset?.testid && all.push(element), element.shadowRoot && walk(element.shadowRoot)),
      );
  walk(document);
  const status = all.find(({ dataset }) => dataset.testid === 'status')?.dataset ?? {};
  const enabled = all.filter((element) => element.getAttribute('aria-disabled') !== 'true');
  return {
    ...status,
    controls: enabled.map(({ dataset }) => dataset.testid),
    blackDie: enabled.some(({ dataset }) => dataset.testid === 'pick' && dataset.colour === 'black'),
    rolled: all.some(({ dataset }) => dataset.testid === 'die' && dataset.value),
    offers: enabled
      .filter(({ dataset }) => dataset.testid.startsWith('box-'))
      .map((box) => [box.dataset.testid, Number(box.querySelector('b').textContent)]),
  };
}

/** Runs in the page: the middle of the first such control, if a finger there would hit it. */
function aim(selector) {
  const find = (root) =>
    root.querySelector(selector) ??
    [...root.querySelectorAll('*')].reduce((found, { shadowRoot }) => found ?? (shadowRoot && find(shadowRoot)), null);
  const control = find(document);
  if (!control) return undefined;
  const middle = () => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const point = [x + width / 2, y + height / 2];
    return control.contains(control.getRootNode().elementFromPoint(...point)) ? point : undefined;
  };
  return middle() ?? (control.scrollIntoView({ block: 'center' }), middle());
}

export class Player {
  errors = [];
  requests = [];
  /** Whether to reroll now and then; games are quicker without. */
  rerolls = false;
  takesBlack = false;
  /** For an outside game: selectors for the moves that it would like to make, one after the other. */
  wishes;
  moves = 0;

  constructor(page, name) {
    this.name = name;
    this.use(page);
  }

  use(page) {
    this.page = page;
    page.on('pageerror', (error) => this.errors.push(error.stack ?? error.message));
    page.on('request', (request) => this.requests.push(request.url()));
    page.on('websocket', (socket) => this.requests.push(socket.url()));
  }

  /** The control or value with this test id. */
  the(id) {
    return this.page.getByTestId(id);
  }

  enabled(id, more = '') {
    return this.page.locator(`[data-testid="${id}"]${ENABLED}${more}`);
  }

  look() {
    return this.page.evaluate(readScreen);
  }

  async host(url, game) {
    if (url) await this.page.goto(url);
    await this.the('name').fill(this.name);
    await this.the(`new-${game}`).click();
    return (this.invite = await this.the('invite').inputValue());
  }

  async join(invite) {
    await this.page.goto(invite);
    await this.the('name').fill(this.name);
    await this.the('join').click();
    await expect(this.the('invite')).toBeVisible();
  }

  async choose(label, option) {
    const select = this.page.getByRole('combobox', { name: label, exact: true });
    const { head } = await this.look();
    await select.selectOption({ label: option });
    await expect(this.the('status')).not.toHaveAttribute('data-head', head);
  }

  /** Makes one move if there is one to make, and says whether it did. */
  async step(screen) {
    const { myTurn, phase, controls, rolled, offers, blackDie } = screen ?? (await this.look());
    const click = async (id, more = '') => {
      const point = await this.page.evaluate(aim, `[data-testid="${id}"]${ENABLED}${more}`);
      if (point) await this.page.mouse.click(...point);
      return !!point;
    };
    for (const id of ['next', 'uncover', 'confirm']) if (controls.includes(id)) return click(id);
    if (!myTurn) return false;
    if (controls.includes('move'))
      return (await click('move', this.wishes?.[this.moves++ % this.wishes.length])) || click('move');
    if (phase === 'place' || phase === 'trick') return click('play');
    if (phase === 'draft')
      return click('pick', this.takesBlack && blackDie ? '[data-colour="black"]' : ':not([data-colour="black"])');
    if (!rolled) return click('roll');
    if (this.rerolls && controls.includes('roll') && offers.length % 4 === 1)
      return (await click('die', '[aria-pressed="false"]')) && click('roll');
    return offers.length > 0 && click(offers.sort((a, b) => b[1] - a[1])[0][0]);
  }

  /** Starts the game; one of Nokosu Dice can be cut to `rounds`. */
  async start(rounds) {
    if (rounds) await this.choose('Rounds', `${rounds}`);
    await this.the('start').click();
  }

  async addBots(count, level) {
    const seats = await this.the('seat').count();
    for (let added = 0; added < count; added++) await this.the('add-bot').click();
    await expect(this.the('seat')).toHaveCount(seats + count);
    for (const seat of level ? (await this.the('seat').all()).slice(seats) : []) {
      const { head } = await this.look();
      await seat.getByRole('combobox').selectOption({ label: level });
      await expect(this.the('status')).not.toHaveAttribute('data-head', head);
    }
  }

  /** Taps a seat's ✕ or ↑. A tap within half a second of the last is dropped, so this one waits that out. */
  async tapSeat(seat, name) {
    await this.page.waitForTimeout(550);
    await this.the('seat').nth(seat).getByRole('button', { name }).click();
  }

  async addPlayer(name) {
    await this.the('more-players').waitFor();
    if (!(await this.the('other-name').isVisible())) await this.the('more-players').click();
    await this.the('other-name').fill(name);
    await this.the('add-player').click();
    await expect(this.the('seat').locator('bdi').last()).toHaveText(name);
  }

  async openPanel(name) {
    await this.the('menu').click();
    await this.the(`open-${name}`).click();
    return this.the('panel');
  }

  async closePanel() {
    await this.page.keyboard.press('Escape');
    // The site steps back in its history, which would cut off a navigation that began meanwhile.
    await this.page.waitForFunction(() => !history.state?.dicelink?.dialog);
  }

  dice() {
    return this.the('die').evaluateAll((dice) => dice.map(({ dataset }) => dataset.value));
  }

  /** The pieces in this player's hand, by name. */
  hand() {
    return this.page.locator('.hand .piece').evaluateAll((pieces) => pieces.map(({ ariaLabel }) => ariaLabel));
  }

  expectPhase(phase) {
    return expect(this.the('status')).toHaveAttribute('data-phase', phase);
  }

  /** Waits for these elements and those that load after any lobby. A test's broker also serves the page's code. */
  loaded(...names) {
    return this.page.waitForFunction(
      (all) => all.every((name) => customElements.get(`dicelink-${name}`)),
      ['mute', 'ending', ...names],
    );
  }

  expectRole(role) {
    return expect(this.the('status')).toHaveAttribute('data-role', role);
  }

  totals() {
    return this.the('total').allTextContents();
  }

  /** The record that the save button gives. */
  async save() {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.the('save').click()]);
    return readFile(await download.path(), 'utf8');
  }
}

/** Everyone plays until `done` holds for the screens; by default, until the game is over on all. */
export async function play(players, done = (screens) => screens.every(({ phase }) => phase === 'over')) {
  for (let moved = Date.now(); ;) {
    const screens = await Promise.all(players.map((player) => player.look()));
    if (await done(screens)) return screens;
    const steps = await Promise.all(players.map((player, index) => player.step(screens[index])));
    if (steps.includes(true)) moved = Date.now();
    else if (Date.now() - moved < 40_000) await new Promise((resolve) => setTimeout(resolve, 15));
    else
      throw new Error(
        `The game has stalled:\n${(await Promise.all(players.map(({ page }) => page.locator('body').ariaSnapshot()))).map((text) => text.slice(0, 700)).join('\n\n')}`,
      );
  }
}

/** Plays until it is this player's turn in this phase. */
export const playUntilTurn = (players, player, phase) =>
  play(
    players,
    (screens) => screens[players.indexOf(player)].myTurn && screens[players.indexOf(player)].phase === phase,
  );

/** Plays until this player is about to make the first roll of a turn. */
export const playUntilRoll = (players, player) =>
  play(players, (screens) => screens[players.indexOf(player)].myTurn && !screens[players.indexOf(player)].rolled);

/** Checks that everyone has the same log and the same totals, and gives the totals. */
async function agree(players) {
  const seen = async (player) => JSON.stringify([(await player.look()).head, await player.totals()]);
  await expect.poll(async () => new Set(await Promise.all(players.map(seen))).size, { intervals: [50] }).toBe(1);
  const totals = await players[0].totals();
  expect(totals.length).toBeGreaterThan(0);
  return totals.map(Number);
}

/** Plays to the end, and checks that the logs agree. */
export async function finish(players) {
  await play(players);
  return agree(players);
}

/** Plays until each of `players` has had another turn, and checks that their logs and those of `watchers` agree. */
export async function playOn(players, watchers = []) {
  const headAtTurn = new Map();
  const moved = new Set();
  await play([...players, ...watchers], (screens) => {
    for (const [index, { myTurn, head }] of screens.slice(0, players.length).entries()) {
      if (myTurn) headAtTurn.set(index, head);
      else if (head !== (headAtTurn.get(index) ?? head)) moved.add(index);
    }
    return moved.size === players.length || screens.every(({ phase }) => phase === 'over');
  });
  return agree([...players, ...watchers]);
}

/** The first player hosts; the others join. */
export async function gather(players, url, game) {
  const [host, ...guests] = players;
  const invite = await host.host(url, game);
  for (const guest of guests) await guest.join(invite);
  await expect(host.the('seat')).toHaveCount(players.length);
  return invite;
}
