import type { RoomClient } from '../room/client/room-client';
import { turnFor } from '../room/client/turn-focus';
import { restoredAt } from '../room/view';
import { randomHex } from '../shared/net/platform';
import type { PlayerId, Rolled, Room, TableEvent, Turn, View } from '../shared/protocol';
import type { KeyValueStore } from '../shared/seats/memory';
import { DiceNoteStore, type GameNotes, holdNote } from './dice-notes';

const NONCE_BYTES = 8;
/** A throw that comes this soon after this page asked for it cannot be from the player's other device. */
const PROMPT_ANSWER_MS = 2000;

/** Takes notes during a game, so that its dice can be checked once the seed is revealed. */
export class DiceRecorder {
  private latest: DiceNoteStore | null = null;
  private shown: View | null;
  private notedSeal = '';
  /** When this page asked for a throw on the connection that it still has. */
  private askedAt: number | null = null;

  constructor(
    private readonly client: RoomClient,
    private readonly store: KeyValueStore,
  ) {
    this.shown = client.state.view.value;
    client.events.on({
      happening: ({ event, view }) => this.observe(view, event),
      sync: () => {
        this.askedAt = null;
        if (client.state.view.value) this.observe(client.state.view.value, null);
      },
    });
  }

  gameNotes(game: number): GameNotes {
    return this.notesOn(game).all();
  }

  /**
   * A step keeps its nonce, so that a server gains nothing by ignoring a throw that it dislikes. After a restore it
   * gets a fresh one, since the server knew the old one when it drew the new seed.
   */
  nonceFor(step: number, held: number[]): string {
    if (this.client.state.room.value?.daily) return '';
    const notes = this.currentNotes();
    const nonce = notes.nonceAt(step) ?? randomHex(this.client.platform, NONCE_BYTES);
    notes.noteStep(step, { sent: { [step]: nonce }, holds: [holdNote(step, held)] });
    this.askedAt = this.client.platform.now();
    return nonce;
  }

  private notesOn(game: number): DiceNoteStore {
    if (this.latest?.game === game) return this.latest;
    return new DiceNoteStore(this.store, this.client.code, game, () => restoredAt(this.client.state.room.value));
  }

  private currentNotes(): DiceNoteStore {
    this.latest = this.notesOn(this.client.state.room.value?.game ?? 0);
    return this.latest;
  }

  private observe(view: View, event: TableEvent | null): void {
    const [before, { room }] = [this.shown, view];
    this.shown = view;
    if (!room.commitment || room.daily || event?.type === 'held' || event?.type === 'chat') return;
    // A commitment that is first seen together with its seed proves nothing.
    if (room.seed && this.currentNotes().seal().commitments.length === 0) return;
    this.noteSeal(room, room.commitment);

    const isOfInterest = (player: PlayerId): boolean =>
      !this.client.state.isCrowded.value || this.client.local.isMine(player);
    if (event?.type === 'rolled' && isOfInterest(event.player)) {
      this.noteThrow((before && turnFor(before, event.player)?.step) ?? event.step, event);
    }

    const hasChanged = (turn: Turn): boolean => turn !== before?.turns[turn.player] && isOfInterest(turn.player);
    const listed = Object.values(view.turns);
    const turns = listed.length > 0 ? listed.filter(hasChanged) : [view.turn];
    const thrown = event?.type === 'rolled' ? event.dice.join('') : null;
    for (const turn of turns) {
      const lying = turn?.dice.join('');
      if (turn && lying && lying !== thrown) this.currentNotes().noteStep(turn.step, { found: { [turn.step]: lying } });
    }
  }

  private noteSeal(room: Room, commitment: string): void {
    const { game, seed, earlier_seals } = room;
    const seal = `${restoredAt(room)} ${game} ${commitment} ${seed}`;
    if (seal === this.notedSeal) return;
    this.notedSeal = seal;
    this.currentNotes().noteSeal({
      commitments: [commitment],
      seeds: seed ? [seed] : [],
      replaced: earlier_seals.map((earlier) => earlier.commitment),
      at: this.client.platform.now(),
    });
  }

  private noteThrow(step: number, { dice, nonce }: Rolled): void {
    const notes = this.currentNotes();
    const isPrompt = this.askedAt !== null && this.client.platform.now() - this.askedAt < PROMPT_ANSWER_MS;
    const isUnanswered = !isPrompt && (notes.nonceAt(step) ?? nonce) !== nonce;
    if (notes.nonceAt(step)) this.askedAt = null;
    notes.noteStep(step, { throws: { [step]: [dice.join(''), nonce] }, unanswered: isUnanswered ? [step] : [] });
  }
}
