// The fair dice, worked out apart from the server: to check its throws, and to get the throw that a test needs.
import { createHash, createHmac } from 'node:crypto';
import { storedSeed } from './database.mjs';

const UNBIASED_BELOW = 252;

function hmac(seed, message) {
  return createHmac('sha256', Buffer.from(seed, 'hex')).update(message).digest();
}

export function commitmentTo(seed) {
  return createHash('sha256').update(Buffer.from(seed, 'hex')).digest('hex');
}

/** The seat that begins a room's first game. */
export function drawStarter(seed, seats) {
  return Number(BigInt(`0x${hmac(seed, 'pasch-starter-1').toString('hex')}`) % BigInt(seats));
}

function facesFrom(seed, occasion, nonce) {
  const faces = [];
  for (let block = 0; faces.length < 5; block++) {
    for (const byte of hmac(seed, `${occasion}:${block}:${nonce}`)) {
      if (byte < UNBIASED_BELOW) faces.push((byte % 6) + 1);
    }
  }
  return faces.slice(0, 5);
}

/** A face for every position, held or not. */
export function facesFor(seed, step, nonce) {
  return facesFrom(seed, `pasch-dice-1:${step}`, nonce);
}

/** The same for a game of the day. Both count from 1. */
export function facesOfDay(seed, round, throwNumber) {
  return facesFrom(seed, `pasch-daily-1:${round}:${throwNumber}`, '');
}

/** Has the mover throw these faces, in any order, by reading the seed from the database and picking a nonce to suit. */
export function throwFaces(server, mover, faces) {
  const { room, turn } = mover.view;
  const seed = storedSeed(server, room.code);
  const wanted = String([...faces].sort());
  let nonce = 0;
  while (String(facesFor(seed, turn.step, nonce).sort()) !== wanted) nonce++;
  return mover.move({ type: 'roll', nonce: String(nonce) });
}
