// Runs the example bot as docs/protocol.md prints it.
import assert from 'node:assert/strict';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { told } from '../support/checks.mjs';
import { Cli, folderFor } from '../support/cli.mjs';
import { startServer } from '../support/server.mjs';
import { openLobby, playTurn } from '../support/table.mjs';

test('the example bot plays a game to its end, within the usual rates', async (t) => {
  const manual = readFileSync(new URL('../../docs/protocol.md', import.meta.url), 'utf8');
  const [, source] = /^## Write your own bot$.*?^```js\n(.*?)^```$/ms.exec(manual);
  const folder = folderFor(t);
  writeFileSync(join(folder, 'bot.mjs'), source);
  symlinkSync(fileURLToPath(new URL('../node_modules', import.meta.url)), join(folder, 'node_modules'));

  const server = await startServer(t);
  const fields = ['sixes', 'small_straight'];
  const rules = { fields, columns: 2, column_order: 'whole_sheet', gift_policy: 'split', starting_bonus_throws: 1 };
  const { code, clients } = await openLobby(server, { names: ['Ada'], rules });
  const [ada] = clients;
  const names = ['Tick', 'Tock'];
  const bots = names.map(
    (name) => new Cli(t, [join(folder, 'bot.mjs'), `${server.url}r/${code}`, name], {}, process.execPath),
  );
  for (const name of names) await told(ada, { type: 'joined', name });
  await ada.act({ type: 'start' });
  for (let turn = 0; turn < 4; turn++) await playTurn(ada);
  const { players, sheets } = await ada.until((view) => view.room.phase === 'finished' && view);

  for (const [index, bot] of bots.entries()) {
    const id = Object.keys(players).find((player) => players[player].name === names[index]);
    assert.deepEqual(await bot.end(), { status: 0, output: `${names[index]} scored ${sheets[id].total}.\n` });
  }
});
