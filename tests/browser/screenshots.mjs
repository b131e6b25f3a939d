// Usage: node screenshots.mjs OUT_DIR [FILTER] [WALKS]
// Photographs every screen in each size, language and theme. FILTER is a regular expression for the files' names,
// and WALKS one for the walks to take at all, such as `coach-de` or `4x6-archive-en`.
import { join } from 'node:path';
import { DESKTOP, PHONE, Stage, TABLET } from './support/browser.mjs';
import { stopClock } from './support/clock.mjs';
import { TABLES, Tour } from './support/tour.mjs';
import { WORDS } from './support/words.mjs';

const [folder, filter = '', walks = ''] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: node screenshots.mjs OUT_DIR [FILTER] [WALKS]');
  process.exit(2);
}

const SIZES = {
  phone: PHONE,
  sideways: { width: 667, height: 280 },
  tablet: TABLET,
  laptop: { width: 1366, height: 657 },
  desktop: DESKTOP,
};

async function photograph(language, screen, page) {
  // The page's clock stands still meanwhile, so that toasts are in every picture.
  await stopClock(page);
  for (const [size, viewport] of Object.entries(SIZES)) {
    for (const colorScheme of ['light', 'dark']) {
      const name = `${screen}-${size}-${language}-${colorScheme}.png`;
      if (!new RegExp(filter).test(name)) continue;
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
      await page.screenshot({ path: join(folder, name) });
    }
  }
  await page.setViewportSize(PHONE);
  await page.locator('main > .chat-panel').waitFor({ state: 'detached' });
  await page.clock.resume();
}

const WALKS = {
  entrance: (tour) => tour.entrance(),
  door: (tour) => tour.door(),
  coach: (tour) => tour.coach(),
  solo: (tour) => tour.solo(),
  slow: (tour) => tour.slow(),
  pad: (tour) => tour.pad(),
  evening: (tour) => tour.evening(3),
  'crowded-evening': (tour) => tour.evening(12),
  ...Object.fromEntries(
    Object.keys(TABLES).flatMap((size) =>
      ['lobby', 'game', 'archive'].map((walk) => [`${size}-${walk}`, (tour) => tour[walk](size)]),
    ),
  ),
};

const stage = await new Stage().start();
try {
  for (const locale of Object.keys(WORDS)) {
    const device = { locale, viewport: PHONE, hasManualClock: true };
    const tour = new Tour(stage, null, device, (screen, page) => photograph(locale, screen, page));
    for (const [name, walk] of Object.entries(WALKS)) {
      const knowsLanguage = name === 'evening' || locale === 'en' || locale === 'de';
      if (knowsLanguage && new RegExp(walks).test(`${name}-${locale}`)) await walk(tour);
    }
  }
} finally {
  await stage.stop();
}
