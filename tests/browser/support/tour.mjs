// A walk through every screen, for the accessibility test and the screenshots. It works in English and German.
import { Client } from '../../support/client.mjs';
import { goAway, knock, nextGame, openClub } from '../../support/club.mjs';
import { joinDaily, playDaily } from '../../support/daily.mjs';
import { throwFaces } from '../../support/dice.mjs';
import {
  enterFaces,
  FULL_HOUSE,
  playAlong,
  playGame,
  playTurn,
  playUntil,
  resumeSeats,
  seatPlayers,
  startGame,
} from '../../support/table.mjs';
import { joinSeatOf, withRules } from './own-table.mjs';
import { freshGame, gameWithDouble, hastyMove, patientEntry, playToTurnOf } from './play.mjs';
import { WORDS } from './words.mjs';

const NAMES = `Ada, Jürgen 🎲, Zoë, Maximiliane von Hohenstein, Ben, Oma Käthe, Luis, Mia, Noor, Finn, Emil, Greta,
  Hana, Ida, Jonas, Kai, Lotte, Mats, Nele, Otto, Paula, Quirin, Rosa, Sami, Tilda, Ute, Vito, Wim, Yara, Zeno`.split(
  /,\s+/,
);
const CHAT = ['Viel Glück!', 'Who needs luck? I have a system.', 'Das hast du letztes Mal auch gesagt 😄'];

export const TABLES = {
  '2x1': { players: 2, rules: {} },
  '4x6': { players: 4, rules: { columns: 6, column_order: 'whole_sheet', gift_policy: 'split', turn_seconds: 900 } },
  '30x1': { players: 30, rules: { gift_policy: 'one' } },
};

/** Over in a moment, and solved in less. */
export const SHORT_RULES = { fields: ['sixes', 'full_house', 'chance'] };

const namesFor = (players) => NAMES.slice(0, players);

export class Tour {
  /** `look(name, page)` is called at each stop. */
  constructor(stage, t, device, look) {
    Object.assign(this, { stage, t, device, look });
  }

  async dialog(visitor, button, name) {
    await visitor.click(button);
    await visitor.page.locator('.dialog-body > :not(.hint.centred)').first().waitFor();
    await this.look(name, visitor.page);
    await visitor.page.keyboard.press('Escape');
  }

  /** The screens that do not depend on the size of the table. */
  async entrance() {
    const { server, root } = this.stage;
    const [host] = await seatPlayers(server, await server.createRoom(), namesFor(3));
    const visitor = await this.stage.visitAs(this.t, host, this.device);
    const { page } = visitor;
    await visitor.click(/^Original · /);
    await this.look('rules', page);
    await page.locator('summary').click();
    await page.locator('select').first().scrollIntoViewIfNeeded();
    await this.look('all-rules', page);
    await page.keyboard.press('Escape');
    await this.dialog(visitor, /^(Manage the|Tisch verwalten)/, 'owner');
    await visitor.click(/(for|für) Ada/);
    await this.look('player', page);
    await this.dialog(visitor, /another device|anderem Gerät/, 'seat-link');
    await visitor.click(/(for|für) Zoë/);
    await this.dialog(visitor, /^Remove from|entfernen$/, 'confirm');
    await server.kill();
    await page.locator('.banner').waitFor();
    await this.look('no-connection', page);
    await server.start();
    await page.goto(root);
    await page.route('**/api/rooms', (route) => route.fulfill({ status: 403, json: { code: 'bad_password' } }));
    await this.look('home', page);
    await visitor.click(/^(Play against|Gegen den)/, /^(Expert|Profi)/);
    await page.locator('#password').waitFor();
    await this.look('bots-and-password', page);
    await this.dialog(visitor, /How to play|So geht/, 'help');
    await this.dialog(visitor, /Settings|Einstellungen/, 'settings');
    await page.goto(`${root}r/00000000`);
    await page.locator('a.primary').waitFor();
    await this.look('not-found', page);
    await page.close();
  }

  /** A closed table: knocking, devices, screens, and what its only owner is told. */
  async door() {
    const { server, root } = this.stage;
    const { code, clients } = await openClub(server, namesFor(3));
    const [ada, member] = clients;
    await ada.act({ type: 'set_club', name: 'Donnerstagsrunde bei Oma Käthe' });
    await goAway(ada, member);
    const phone = await this.stage.visit(this.t, `r/${code}`, this.device);
    await phone.click('Ada');
    const number = await phone.knockNumber();
    await this.look('knocking', phone.page);
    await member.act({ type: 'admit', knock: number, ok: true });
    await phone.page.locator('.banner').waitFor();
    await this.look('unconfirmed', phone.page);
    await this.dialog(phone, /^(What now|Was nun)/, 'unconfirmed-devices');
    await phone.page.close();

    const [owner] = await resumeSeats(server, [ada]);
    await owner.act({ type: 'set_club', closed: true });
    const tv = await this.stage.visit(this.t, `r/${code}`, this.device);
    await tv.page.getByRole('textbox').waitFor();
    await this.look('closed', tv.page);
    await tv.page.goto(`${root}r/${code}?watch`);
    await tv.page.locator('.card .primary').waitFor();
    await this.look('closed-tv', tv.page);
    await tv.tap(tv.page.locator('.card .primary'));
    await member.act({ type: 'admit', knock: await tv.knockNumber(), ok: true });
    await tv.page.close();

    await knock(server, code, 'Zoë');
    const visitor = await this.stage.visitAs(this.t, owner, this.device);
    const { page } = visitor;
    await page.locator('li.callout').first().waitFor();
    await this.look('requests', page);
    await this.dialog(visitor, /^(Manage the|Tisch verwalten)/, 'screens');
    await visitor.click(/(for|für) Ada/, /^(Devices|Geräte)$/);
    await this.look('devices', page);
    await this.dialog(visitor, /^(Stop playing|Hier nicht mehr)/, 'only-owner');
    await page.goto(`${root}#seats=${code}.${owner.token}-${code}`);
    await page.locator('[role=status] p').nth(1).waitFor();
    await this.look('personal-link', page);
    await this.dialog(visitor, /^(Drop from|Von diesem Gerät)/, 'drop');
    await page.close();
  }

  async lobby(size) {
    const { server, root } = this.stage;
    const code = await server.createRoom(TABLES[size].rules);
    const [host, guest] = await seatPlayers(server, code, namesFor(TABLES[size].players));
    const { page } = await this.stage.visit(this.t, `r/${code}`, this.device);
    await page.locator('.company').waitFor();
    await this.look(`${size}-join`, page);
    await page.goto(`${root}r/${code}#seat=${host.token}`);
    await page.locator('.rules-line').waitFor();
    await this.look(`${size}-lobby`, page);
    await page.close();
    const guestPage = (await this.stage.visitAs(this.t, guest, this.device)).page;
    await this.look(`${size}-guest`, guestPage);
    await guestPage.close();
  }

  async game(size) {
    const { players, rules } = TABLES[size];
    const rounds = 5 * (rules.columns ?? 1);
    const { code, clients, mover, others } = await gameWithDouble(
      this.stage.server,
      { names: namesFor(players), rules },
      rounds,
    );
    for (const [line, text] of CHAT.entries()) await clients[line % players].act({ type: 'chat', text });
    const visitor = await this.stage.visitAs(this.t, mover, this.device);
    const { page } = visitor;
    const look = (name) => this.look(`${size}-${name}`, page);

    await look('double');
    await this.dialog(visitor, /^(Players|Am Tisch)$/, `${size}-players`);
    await visitor.fill(patientEntry(mover.view));
    await page.locator('.toast.gift, .gift-picker').waitFor();
    if (players > 2) {
      await page.locator('.gift-picker input').first().check();
      await look('gift-choice');
    } else await look('gift');

    await playToTurnOf(clients, others[0]);
    await others[0].move({ type: 'hold', held: [1, 2] });
    await page.reload();
    await visitor.seesHeld([1, 2]);
    await look('their-turn');

    await playToTurnOf(clients, mover);
    await page.reload();
    for (const position of [0, 3]) await visitor.dice.nth(position).click();
    await page.locator('[data-field]').last().click();
    await look('my-turn');
    if (!(await page.locator('.chat-panel').isVisible())) await this.dialog(visitor, /^Chat (and|und)/, `${size}-chat`);

    await page.goto(`${this.stage.root}r/${code}?watch`);
    await page.locator('.tray').waitFor();
    await look('tv');
    await page.goto(this.stage.root);
    await playGame(clients);
    await page.goto(`${this.stage.root}r/${code}`);
    await page.locator('.result-details').waitFor();
    await look('result');
    await page.close();
  }

  /** Bots and hints. */
  async coach(rules) {
    const { server } = this.stage;
    const clients = await seatPlayers(server, await server.createRoom({ ...rules, hints: true }), namesFor(2));
    const [host, guest] = clients;
    const visitor = await this.stage.visitAs(this.t, host, this.device);
    const { page } = visitor;
    await visitor.click(/Add a bot|Bot dazu/, /^(Medium|Mittel)/);
    await page.locator('.avatar.bot').waitFor();
    await this.look('bot-lobby', page);
    await host.act({ type: 'start' });
    await guest.close();
    await page.locator('.tray').waitFor();
    await visitor.click(/^(Players|Am Tisch)$/, /(for|für) Jürgen/, /Let a bot|Bis zur/);
    await this.look('stand-in', page);
    await visitor.click(/^(Easy|Leicht)/);
    await host.until(({ turn }) => turn.player === host.player);
    await host.move({ type: 'roll' });
    await visitor.click(/^(Hint|Tipp)$/);
    await page.locator('.advised').first().waitFor();
    await this.look('hint-glow', page);
    await visitor.click(/^(Why|Warum)/);
    await page.locator('.suggestions').waitFor();
    await this.look('hint', page);
    await visitor.tap(page.locator('.suggestions .best'));
    await this.look('hint-taken', page);
    await page.close();
  }

  /** Games alone, their scores, and a mistake tried again. */
  async solo() {
    const { server, root } = this.stage;
    const prepare = (page) => withRules(page, { fields: ['chance'] });
    const visitor = await this.stage.visit(this.t, '', { ...this.device, prepare });
    const { page } = visitor;
    await visitor.click(/^(Play alone|Allein spielen)$/);
    const me = await joinSeatOf(server, visitor);
    await this.look('solo', page);
    await page.goto(`${root}r/${me.view.room.code}?play=easy`);
    await page.locator('.card .primary').waitFor();
    await this.look('other-game', page);
    await visitor.tap(page.locator('.card .primary'));
    await enterFaces(server, [me], [1, 1, 2, 2, 6], 'chance');
    await page.locator('.cost-bar').waitFor();
    await this.look('solo-result', page);
    await visitor.click(/^(Review|Analyse)$/);
    await visitor.tap(page.locator('.retry-offer'));
    await this.look('retry', page);
    await visitor.tap(page.locator('.retry button.cell'));
    await page.locator('.retry-answer').waitFor();
    await this.look('retry-answer', page);
    await page.close();
  }

  /** A game over days: waiting, the pause, the start page, and coming back. */
  async slow() {
    const { server, root } = this.stage;
    const rules = { ...SHORT_RULES, pace: 'slow', turn_seconds: 86_400 };
    const { code, mover, others } = await freshGame(server, { names: namesFor(2), rules });
    const visitor = await this.stage.visitAs(this.t, mover, this.device);
    const { page } = visitor;
    await others[0].close();
    await playTurn(mover, hastyMove);
    await visitor.button(/^(Nudge|Anstupsen)/).waitFor();
    await this.look('slow-waiting', page);
    await mover.act({ type: 'pause' });
    await page.locator('.banner.paused').waitFor();
    await this.look('slow-paused', page);
    await mover.act({ type: 'pause', paused: false });
    await page.goto('about:blank');
    const [other] = await resumeSeats(server, others);
    await playTurn(other, hastyMove);
    await page.goto(root);
    await page.locator('.your-turn a').waitFor();
    await this.look('slow-home', page);
    await page.goto(`${root}r/${code}`);
    await page.locator('.recap').waitFor();
    await this.look('slow-recap', page);
    await visitor.click(/^(Settings|Einstellungen)$/);
    await page.locator('dialog .switch').first().waitFor();
    await this.look('slow-settings', page);
    await page.close();
  }

  /** The score pad, and results from paper. */
  async pad() {
    const { server, root } = this.stage;
    const [host] = await seatPlayers(server, await server.createRoom(), namesFor(1));
    for (const name of namesFor(4).slice(1)) await host.act({ type: 'add_player', name });
    const visitor = await this.stage.visitAs(this.t, host, this.device);
    const { page } = visitor;
    await page.goto(`${root}r/${host.view.room.code}?pad`);
    await host.until(({ players }) => players[host.player].own_dice);
    await this.look('pad-lobby', page);
    await host.act({ type: 'start' });
    const entries = [
      ['full_house', 50],
      ['sixes', 24],
      ['chance', 22],
      ['ones', 0],
      ['fives', 15],
    ];
    for (const [field, points] of entries) {
      const { step, player } = host.view.turn;
      await host.act({ type: 'write', step, player, field, points });
    }
    await visitor.reaches(host.view.turn.step);
    await this.look('pad', page);
    for (const field of ['three_of_a_kind', 'large_straight']) {
      await visitor.tap(page.locator(`.mover [data-field=${field}]`));
      await this.look(`pad-${field}`, page);
      await page.keyboard.press('Escape');
    }
    await host.act({ type: 'end_game' });
    await page.locator('.result-details').waitFor();
    await this.look('pad-result', page);
    await visitor.click(/Past games|Spiele und/);
    await visitor.tap(page.locator('.paper-links button').first());
    await page.locator('.paper-game').waitFor();
    await this.look('paper-game', page);
    await visitor.tap(page.locator('.tabs button').last());
    await page.locator('textarea').fill('Datum;Ada;Oma Käthe;Notiz\n7.1.2024;212;305;am See\n8.1.2024;280;190');
    await page.locator('.understood').waitFor();
    await this.look('paper-spreadsheet', page);
    await visitor.tap(page.locator('.spreadsheet .primary'));
    await page.locator('.past-game').nth(2).waitFor();
    await this.look('paper-games', page);
    await page.close();
  }

  /** From the link through two games, with a latecomer, to the game of the day. This walk works in every language. */
  async evening(players, rules) {
    const { server, root } = this.stage;
    const words = WORDS[this.device.locale.slice(0, 2)];
    const code = await server.createRoom(rules);
    const clients = await seatPlayers(server, code, namesFor(players - 1));
    const [host, guest] = clients;
    const { page: invited } = await this.stage.visit(this.t, `r/${code}`, this.device);
    await invited.locator('.company').waitFor();
    await this.look('evening-join', invited);
    await invited.close();
    const visitor = await this.stage.visitAs(this.t, host, this.device);
    const { page } = visitor;
    const look = async (name, selector) => {
      await page.locator(selector).first().waitFor();
      await this.look(`evening-${name}`, page);
    };
    await look('lobby', '.rules-line');
    await visitor.tap(page.locator('.rules-line'));
    await look('presets', 'dialog summary');
    await page.keyboard.press('Escape');
    await nextGame(clients);
    await playGame(clients, hastyMove);
    await look('first-result', '.result-details');

    await nextGame(clients);
    await playUntil(clients, ({ turn }) => turn.player === host.player, hastyMove);
    await throwFaces(server, host, FULL_HOUSE);
    await look('double', '[data-field=full_house]');
    await playTurn(host, hastyMove);
    const late = await Client.join(server, code, { name: NAMES[players - 1], next_game: true });
    await look('latecomer', '.banner.latecomer');
    await visitor.click(words.late.dealIn);
    await late.until(({ sheets }) => sheets[late.player]);
    await Promise.all([...clients, late].map((client) => playAlong(client, hastyMove)));
    await look('result', '.evening');
    await visitor.click(words.invite.share);
    await page.locator('.shared-picture').waitFor();
    await page.locator('dialog .pending').waitFor({ state: 'detached' });
    await look('share', '.shared-picture');
    await page.keyboard.press('Escape');
    await visitor.click(words.titles.club);
    await look('games', '.past-evening');
    await visitor.click(words.club.league);
    await look('league', '.member');
    await page.keyboard.press('Escape');

    await playDaily(server, guest);
    await page.goto(root);
    await look('home', 'a[href$="?daily"]');
    await visitor.tap(page.locator('a[href$="?daily"]').first());
    await look('daily', '.tray');
    await playGame([await joinDaily(server, host)], hastyMove);
    await look('daily-result', '.podium > .squares');
    await visitor.tap(page.locator('.daily-ranking summary', { hasText: NAMES[1] }));
    await page.locator('.parting').last().scrollIntoViewIfNeeded();
    await look('daily-parting', '.parting');
    await page.close();
  }

  /** All that follows a game. */
  async archive(size, moreRules = {}) {
    const { players, rules } = TABLES[size];
    const { clients } = await startGame(this.stage.server, {
      names: namesFor(players),
      rules: { ...rules, ...moreRules },
    });
    const visitor = await this.stage.visitAs(this.t, clients[0], this.device);
    const { page } = visitor;
    const look = async (name, selector) => {
      await page.locator(selector).first().scrollIntoViewIfNeeded();
      await this.look(`${size}-${name}`, page);
    };
    await visitor.reaches(clients[0].view.turn.step);
    await playGame(clients);
    await page.locator('.result-details summary').click();
    await look('afterword', '.link-row');
    await visitor.click(/^(Review|Analyse)$/);
    await look('review', '.honours');
    await look('win-chart', '.chart >> nth=1');
    await page.locator('.costliest summary').click();
    if (moreRules.fields === undefined) await look('mistakes', 'dialog .link-row');
    const inDialog = (name) => visitor.tap(page.locator('dialog').getByRole('button', { name }));
    await inDialog(/^(Sheets|Zettel)$/);
    await look('sheets', '.outcome');
    await inDialog(/^(Replay|Nachspielen)$/);
    await page.getByRole('slider').fill('11');
    await look('replay', '.replay-dice');
    await inDialog(/^(Dice|Würfel)$/);
    await look('dice', 'dialog .verdict');
    await page.keyboard.press('Escape');
    await visitor.click(/Past games|Spiele und/);
    await look('games', '.past-game');
    await inDialog(/^(League|Tabelle)$/);
    await look('league', '.member');
    await page.close();
  }
}
