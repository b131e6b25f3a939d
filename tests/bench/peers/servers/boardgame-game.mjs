// The boardgame.io game definition, which its server and its clients both load.
import { INVALID_MOVE } from 'boardgame.io/dist/cjs/core.js';
import { IllegalMove, isOver, newGame, PLAYERS, roll, score } from '../game.mjs';

/** A move that only the server runs, so that a client never sees a move before the server has accepted it. */
function serverMove(apply) {
  return {
    client: false,
    move(context, move) {
      try {
        apply(context, Number(context.playerID), move);
      } catch (error) {
        if (error instanceof IllegalMove) return INVALID_MOVE;
        throw error;
      }
    },
  };
}

const seatToMove = ({ G }) => G.turn.seat;

export const game = {
  name: 'pasch',
  minPlayers: PLAYERS,
  maxPlayers: PLAYERS,
  disableUndo: true,
  deltaState: false, // true sends fewer bytes and costs far more CPU.
  setup: ({ random }) => newGame(random.Die(PLAYERS) - 1),
  turn: { order: { first: seatToMove, next: seatToMove } },
  moves: {
    roll: serverMove(({ G, random }, seat, move) => roll(G, seat, move, (count) => random.D6(count))),
    score: serverMove(({ G, events }, seat, move) => {
      score(G, seat, move);
      events.endTurn();
    }),
  },
  endIf: ({ G }) => (isOver(G) ? { winners: G.winners } : undefined),
};
