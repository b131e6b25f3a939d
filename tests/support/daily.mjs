// The game of the day.
import { Client } from './client.mjs';
import { playGame } from './table.mjs';

const HOURS_PAST_NOON = new Date().getUTCHours() - 12;
const HOURS_WEST = HOURS_PAST_NOON < 0 ? HOURS_PAST_NOON + 24 : HOURS_PAST_NOON;

/** Values of `TZ` in which it is now about noon, on one day and on the next. So no test meets a midnight by chance. */
export const [FIRST_DAY, NEXT_DAY] = [HOURS_WEST, HOURS_WEST - 24].map((hours) => `NOON${hours}`);

export function joinDaily(server, { view, token }) {
  return Client.join(server, view.room.code, { token, daily: true });
}

/** Plays that person's game to its end, and returns the connection. */
export async function playDaily(server, client, choose) {
  const daily = await joinDaily(server, client);
  await playGame([daily], choose);
  return daily;
}

export function askDaily(server, { view, token }, more = '') {
  const headers = { Authorization: `Bearer ${token}` };
  return server.request('GET', `/api/rooms/${view.room.code}/daily${more}`, { headers });
}
