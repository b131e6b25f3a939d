// Usage: node readme-picture.mjs [FILE]
// Plays a real game until someone throws a double, and photographs their screen.
import { fileURLToPath } from 'node:url';
import { Stage } from './support/browser.mjs';
import { gameWithDouble } from './support/play.mjs';

const path = process.argv[2] ?? fileURLToPath(new URL('../../docs/table.png', import.meta.url));

const stage = await new Stage().start();

async function gameWithTallyMarks(table) {
  for (;;) {
    const game = await gameWithDouble(stage.server, table, 18);
    const { players, turn } = game.mover.view;
    if (players[turn.player].bonus_throws > 0 && Object.keys(turn.options).length >= 6) return game;
  }
}

try {
  const table = { names: ['Ada', 'Jörg', 'Zoë'], rules: { columns: 3 } };
  const { mover, others } = await gameWithTallyMarks(table);
  await others[0].act({ type: 'chat', text: 'Not another double!' });
  await others[1].act({ type: 'chat', text: 'Take it, we could use the bonus throws.' });
  const { page } = await stage.visitAs(null, mover, { viewport: { width: 1360, height: 860 } });
  await page.screenshot({ path });
} finally {
  await stage.stop();
}
