// Chromium and the real server. Pages use a name other than localhost, because browsers trust that one
// with features that a home server on plain http does not get.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, before } from 'node:test';
import { chromium } from 'playwright-core';
import { HOME_HOST, PUBLIC_HOST } from '../../support/proxy.mjs';
import { startServer } from '../../support/server.mjs';
import { PATIENCE_MS } from '../../support/wait.mjs';
import { Visitor } from './visitor.mjs';
import { WORDS } from './words.mjs';

export const PHONE = { width: 390, height: 664 };
export const TABLET = { width: 820, height: 1180 };
export const DESKTOP = { width: 1440, height: 900 };

const PLAYERS_TITLES = Object.values(WORDS).map(({ players }) => players.title);
/** In any language, also the lengthened one. */
const PLAYERS_BUTTON = new RegExp(`^(${PLAYERS_TITLES.join('|')})\\w{0,3}(,|$)`);

/**
 * Chromium draws two hidden pages for each window's address bar, which takes a second for every device in a test.
 * This list replaces Playwright's, and so also names what would call out, or get in the way of Playwright's control.
 */
const FEATURES_OFF = [
  ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'],
  ['DialMediaRouteProvider', 'GlobalMediaControls', 'LensOverlay', 'MediaRouter', 'OptimizationHints', 'Translate'],
  ['AvoidUnnecessaryBeforeUnloadCheckSync', 'BoundaryEventDispatchTracksNodeRemoval', 'DestroyProfileOnBrowserClose'],
  ['HttpsUpgrades', 'PaintHolding', 'RenderDocument', 'ThirdPartyStoragePartitioning'],
].flat();

export function onPath(program) {
  const found = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
  assert.ok(found, `${program} is not installed`);
  return found;
}

/** Runs in every page, so that no test makes the browser call its maker's push service. See also push.mjs. */
function cutOffPushService() {
  if (!window.PushManager) return;
  PushManager.prototype.subscribe = () => Promise.reject(new DOMException('No push service', 'AbortError'));
}

/** Runs in every page. The first double's explanation takes the place of other words, whenever the dice bring one. */
function knowDoubles(root) {
  if (location.href.startsWith(root)) localStorage.setItem(`pasch${new URL(root).pathname}double-explained`, 'mine');
}

/** A server and a browser, in which each visitor has a device of their own. */
export class Stage {
  /** `flags` go to the server. */
  async start(flags = []) {
    // One after the other: if either fails, `stop` must know of the one that runs, or the test would never end.
    this.server = await startServer(null, { flags: ['--no-rate-limits', ...flags] });
    await this.launch();
    return this;
  }

  /** Only the browser, for a server that something else runs. */
  async launch() {
    const names = [HOME_HOST, PUBLIC_HOST].map((name) => `MAP ${name} 127.0.0.1`);
    const args = [
      `--host-resolver-rules=${names}`,
      '--no-proxy-server',
      '--disable-gpu',
      `--disable-features=${FEATURES_OFF}`,
    ];
    // Playwright would turn off a cache that every real browser has.
    const ignoreDefaultArgs = ['--disable-back-forward-cache'];
    this.browser = await chromium.launch({ executablePath: onPath('chromium'), args, ignoreDefaultArgs });
  }

  async stop() {
    await this.browser?.close();
    await this.server?.stop();
  }

  get root() {
    return `http://${HOME_HOST}:${this.server.port}/`;
  }

  /**
   * Opens `path` on a new device, after `prepare(page)`; other options go to Playwright. Only a novice has
   * yet to see a double. With a test `t`, the device is closed with it, and the test fails on a script error, a breach
   * of the content policy or a request to another origin than `root` and `mayLeaveTo`.
   */
  async visit(t, path, { root = this.root, mayLeaveTo = root, hasManualClock, isNovice, prepare, ...options } = {}) {
    const context = await this.browser.newContext({
      viewport: PHONE,
      locale: 'en-GB',
      reducedMotion: 'reduce',
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    await context.addInitScript(cutOffPushService);
    if (!isNovice) await context.addInitScript(knowDoubles, root);
    if (hasManualClock) await context.clock.install();
    const faults = [];
    context.on('weberror', (error) => faults.push(error.error().stack));
    context.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && faults.push(line.text()));
    const isExpected = (url) => url.startsWith(root) || url.startsWith(mayLeaveTo);
    context.on('request', (request) => isExpected(request.url()) || faults.push(`request to ${request.url()}`));
    t?.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    const page = await context.newPage();
    await prepare?.(page);
    await page.goto(root + path);
    return new Visitor(page);
  }

  /** Opens the seat of a scripted client, as its seat link would. */
  async visitAs(t, client, options) {
    const visitor = await this.visit(t, `r/${client.view.room.code}#seat=${client.token}`, options);
    await visitor.button(PLAYERS_BUTTON).waitFor();
    return visitor;
  }
}

/** A stage for all tests of the calling suite. */
export function sharedStage(...flags) {
  const stage = new Stage();
  before(() => stage.start(flags));
  after(() => stage.stop());
  return stage;
}
