// Every choice is in view at the sizes that browsers really leave.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { throwFaces } from '../../support/dice.mjs';
import { playGame, playTurn, playUntil, startGame } from '../../support/table.mjs';
import { eventually } from '../../support/wait.mjs';
import { sharedStage } from '../support/browser.mjs';
import { freshGame, hastyMove, oneMove } from '../support/play.mjs';
import { resize, sightOf } from '../support/sight.mjs';
import { WORDS, withLongerWords } from '../support/words.mjs';

const SIZES = [
  '360x640',
  '375x553',
  '390x664',
  '568x320',
  '667x280',
  '844x340',
  '768x954',
  '820x1100',
  '1024x698',
  '1280x560',
  '1366x657',
  '1440x800',
];
const NAMES = ['Ada', 'Maximiliane von Hohenstein', 'Jürgen', 'Oma Käthe', 'Ben', 'Zoë'];
const BUSY_RULES = {
  hints: true,
  turn_seconds: 900,
  starting_bonus_throws: 2,
  gift_policy: 'split',
  upper_threshold: 70,
};
const GERMAN_PHONE = { locale: 'de', hasTouch: true };
const LANGUAGES = {
  ...Object.fromEntries(Object.keys(WORDS).map((locale) => [locale, { locale }])),
  '40 % longer': { locale: 'en', prepare: withLongerWords },
};

function faultsAmong(controls, size) {
  const faulty = controls.filter(({ isWhole, width, height }) => !isWhole || Math.min(width, height) < 33.9);
  return faulty.map(({ name, width, height }) => `${size}: ${name} (${width} × ${height})`);
}

describe('the screen', () => {
  const stage = sharedStage();

  async function myDouble(t, rules, names = NAMES.slice(0, 4), device = {}) {
    const game = await freshGame(stage.server, { names, rules: { ...BUSY_RULES, ...rules } });
    await throwFaces(stage.server, game.mover, [1, 2, 3, 4, 5]);
    const visitor = await stage.visitAs(t, game.mover, { ...GERMAN_PHONE, isNovice: true, ...device });
    return { ...game, visitor, page: visitor.page };
  }

  /** What is out of reach on the board, before and after a field is picked. */
  async function faultsOfBoard(page, sizes) {
    const faults = [];
    for (const isPicked of [false, true]) {
      if (isPicked) await page.locator('[data-field=two_pairs]').first().click();
      for (const size of sizes) {
        await resize(page, size);
        const fields = await page.locator('[data-field]').evaluateAll((all) => all.map(({ dataset }) => dataset.field));
        assert.equal(new Set(fields).size, 15, size);
        faults.push(...faultsAmong(await sightOf(page, '.sheets button, .tray button:visible, .top-bar button'), size));
      }
    }
    return faults;
  }

  for (const [columns, column_order] of [
    [1, 'one_by_one'],
    [3, 'one_by_one'],
    [6, 'one_by_one'],
    [6, 'whole_sheet'],
  ]) {
    test(`every field, die and button can be hit without scrolling: ${columns} × ${column_order}`, async (t) => {
      const { page } = await myDouble(t, { columns, column_order });
      assert.deepEqual(await faultsOfBoard(page, SIZES), []);
    });
  }

  for (const [language, device] of Object.entries(LANGUAGES)) {
    test(`every field and control is in view and uncut, and so is the start page's button: ${language}`, async (t) => {
      const { page } = await myDouble(t, { columns: 3, column_order: 'whole_sheet' }, undefined, device);
      const faults = await faultsOfBoard(page, SIZES);
      const { page: home } = await stage.visit(t, '', { ...GERMAN_PHONE, ...device });
      await home.locator('.button.primary').waitFor();
      for (const size of SIZES) {
        await resize(home, size);
        faults.push(...faultsAmong(await sightOf(home, '.button.primary, .top-bar button, .top-bar select'), size));
      }
      assert.deepEqual(faults, []);
    });
  }

  test('on the most common phone, a field is 44 px high and four players are in view', async (t) => {
    const { page } = await myDouble(t, { columns: 3 });
    await resize(page, '390x664');
    assert.ok((await sightOf(page, '[data-field]')).every(({ height }) => height >= 44));
    assert.deepEqual(faultsAmong(await sightOf(page, '.standing'), 'order of play'), []);
  });

  test('with large text or half a screen, four rows stay in view, and a double or a hinted field comes into it', async (t) => {
    const { visitor, page } = await myDouble(t, { columns: 3 });
    const rowsInView = async () =>
      new Set((await sightOf(page, '[data-field]')).filter(({ isWhole }) => isWhole).map(({ top }) => top)).size;
    await resize(page, '360x360');
    await page.locator('[data-field=ones]').scrollIntoViewIfNeeded();
    assert.ok((await rowsInView()) >= 4);

    await visitor.click('Tipp');
    await eventually(async () => (await sightOf(page, '[data-field=large_straight]'))[0].isWhole);

    await page.evaluate(() => document.documentElement.style.setProperty('font-size', '150%'));
    for (const size of ['360x640', '375x553', '390x664', '568x320', '667x280']) {
      await resize(page, size);
      await page.locator('.sheets').evaluate((sheets) => sheets.scrollTo(0, 0));
      assert.ok((await rowsInView()) >= 4, size);
      assert.deepEqual(faultsAmong(await sightOf(page, '.tray button:visible'), size), []);
    }
  });

  test('where any column may be filled, it is the second choice, also from the whole sheet', async (t) => {
    const { mover, visitor } = await myDouble(t, { columns: 3, column_order: 'whole_sheet' });
    await visitor.cell({ field: 'chance' }).tap();
    await oneMove(mover, visitor, () => visitor.click('Nix (Reihe 3)', 'Nix (Reihe 3)'));
    assert.deepEqual(mover.view.sheets[mover.player].columns[2].fields, { chance: 15 });

    await oneMove(mover, visitor, () => visitor.click('Zurücknehmen'));
    await visitor.click('Ganzer Zettel', 'Nix (Reihe 2): 15 Punkte');
    await oneMove(mover, visitor, () => visitor.tap(visitor.cell({ field: 'chance', column: 1 })));
    assert.deepEqual(mover.view.sheets[mover.player].columns[1].fields, { chance: 15 });
  });

  test('the board moves on with the column in play', async (t) => {
    const { clients, mover } = await freshGame(stage.server, { rules: { columns: 3, fields: ['sixes', 'chance'] } });
    await playUntil(
      clients,
      ({ turn }) => turn.player === mover.player && turn.throws > 0 && turn.columns[0] === 1,
      hastyMove,
    );
    const visitor = await stage.visitAs(t, mover);
    await visitor.cell({ field: 'chance', column: 1 }).waitFor();
    await visitor.click('Column 2/3: Whole sheet');
    assert.equal(await visitor.page.locator('dialog .entry').count(), 2);
  });

  test('six players at a gift, and the settings on the narrowest phone, are whole', async (t) => {
    const { mover, visitor, page } = await myDouble(t, {}, NAMES);
    await oneMove(mover, visitor, () => visitor.fill({ field: 'large_straight' }));
    await page.locator('.gift-card').waitFor();
    for (const size of SIZES) {
      await resize(page, size);
      assert.deepEqual(faultsAmong(await sightOf(page, '.gift-card .key, .gift-card button'), size), []);
    }
    await resize(page, '320x568');
    await visitor.click('Einstellungen');
    const cutOff = await page.locator('dialog text-run').evaluateAll((runs) =>
      runs
        .filter((run) => {
          const [words, frame] = [run, run.closest('label, .dialog-body, dialog')].map((part) =>
            part.getBoundingClientRect(),
          );
          const isBroken =
            !run.textContent.includes(' ') && words.height > 1.5 * Number.parseFloat(getComputedStyle(run).fontSize);
          return isBroken || words.right > frame.right;
        })
        .map(({ textContent }) => textContent),
    );
    assert.deepEqual(cutOff, []);
  });

  test('text size is a setting, and each lower field shows its pattern', async (t) => {
    const { visitor, page } = await myDouble(t, {});
    assert.equal(await page.locator('.tile .example').count(), 9);
    const fontSize = () =>
      page
        .locator('.tile .label')
        .first()
        .evaluate((text) => Number.parseFloat(getComputedStyle(text).fontSize));
    const normal = await fontSize();
    await visitor.click('Einstellungen');
    await page.getByRole('radio', { name: 'Sehr groß' }).check();
    await page.reload();
    assert.ok((await fontSize()) > 1.15 * normal);
    for (const size of ['390x664', '667x280', '1366x657']) {
      await resize(page, size);
      assert.deepEqual(faultsAmong(await sightOf(page, '.sheets button, .tray button:visible'), size), []);
    }
  });

  test("the first double's explanation is whole", async (t) => {
    const { page } = await myDouble(t, {});
    for (const size of ['390x664', '667x280', '1366x657']) {
      await resize(page, size);
      const hiddenPx = await page
        .locator('.teaching .prompt')
        .evaluate((text) => text.scrollHeight - text.clientHeight);
      assert.ok(hiddenPx < 4, `${size}: ${hiddenPx} px`);
    }
  });

  test('sideways, three reactions cover nothing, a picked double is whole, and five players are in view', async (t) => {
    const { others, visitor, page } = await myDouble(t, {}, NAMES.slice(0, 5));
    await resize(page, '667x280');
    await visitor.cell({ field: 'large_straight' }).tap();
    const isBadgeInside = await visitor.cell({ field: 'large_straight' }).evaluate((tile) => {
      const points = tile.querySelector('.points');
      const [outer, inner] = [tile, points].map((part) => part.getBoundingClientRect());
      return getComputedStyle(points, '::before').position === 'absolute' && inner.right <= outer.right;
    });
    assert.ok(isBadgeInside);
    assert.deepEqual(
      (await sightOf(page, '.standing')).map(({ isWhole }) => isWhole),
      Array(5).fill(true),
    );
    await visitor.tap(visitor.throwButton);
    await page.locator('.prompt:not(.urgent)').waitFor();
    for (const other of others.slice(0, 3)) other.send({ type: 'react', reaction: 'clap' });
    await page.locator('.toast.reaction').nth(2).waitFor();
    assert.deepEqual(faultsAmong(await sightOf(page, '.tray button, .sheets button'), '667x280'), []);
  });

  test('banners cover neither each other, nor the clock, nor a control', async (t) => {
    const { mover, others } = await freshGame(stage.server, {
      rules: { turn_seconds: 5, fields: ['ones', 'twos', 'chance'] },
    });
    const { page } = await stage.visitAs(t, mover, GERMAN_PHONE);
    await page.locator('.banner.missed').waitFor();
    await playTurn(others[0], hastyMove);
    await page.locator('button.throw').waitFor();
    await stage.server.kill();
    t.after(() => stage.server.start());
    await page.locator('.banner').nth(1).waitFor();
    for (const size of ['390x664', '667x280', '1366x657']) {
      await resize(page, size);
      const parts = await sightOf(page, '.banner, .turn-clock, .tray button, .top-bar button');
      assert.deepEqual(
        parts.filter(({ isWhole }) => !isWhole),
        [],
        size,
      );
    }
  });

  test('the TV shows every player on one grid, with the QR code', async (t) => {
    for (const players of [2, 9, 30]) {
      const names = Array.from({ length: players }, (_, seat) => `${NAMES[seat % NAMES.length]} ${seat}`);
      const { code, clients } = await startGame(stage.server, { names, rules: { columns: 6 } });
      const { page } = await stage.visit(t, `r/${code}/?watch`, { locale: 'de' });
      for (const size of ['960x540', '1280x640', '1920x1080']) {
        await resize(page, size);
        await page.locator('.all-sheets').waitFor();
        const parts = await sightOf(page, '.all-sheets thead th, .all-sheets tbody tr, .qr, .die');
        assert.equal(parts.length, players + 1 + 19 + 1 + 5);
        assert.deepEqual(
          parts.filter(({ isWhole }) => !isWhole),
          [],
          `${players} at ${size}`,
        );
      }
      await Promise.all([page.close(), ...clients.map((client) => client.close())]);
    }
  });

  test("the TV's result has every sheet, in letters that grow with the screen", async (t) => {
    const { code, clients } = await startGame(stage.server, { names: NAMES.slice(0, 4) });
    await playGame(clients, hastyMove);
    const { page } = await stage.visit(t, `r/${code}/?watch`, { viewport: { width: 1920, height: 1080 } });
    await page.locator('.tv-result').waitFor();
    const parts = await sightOf(page, '.all-sheets thead th, .all-sheets tbody tr, h1');
    assert.deepEqual(
      parts.map(({ isWhole }) => isWhole),
      Array(5 + 19 + 1).fill(true),
    );
    const cell = page.locator('.all-sheets td').first();
    assert.ok((await cell.evaluate((text) => Number.parseFloat(getComputedStyle(text).fontSize))) >= 24);
  });
});
