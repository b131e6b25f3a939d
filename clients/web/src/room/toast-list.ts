import { signal } from '@preact/signals';
import { momentOf } from '../play/moments';
import type { Twist } from '../play/twist';
import { strings } from '../shared/browser/settings';
import { describeEvent, describeGift, recipientsOf } from '../shared/i18n/describe';
import { explain } from '../shared/i18n/format';
import type { PlayerId, Reaction, TableEvent, View } from '../shared/protocol';
import { set } from '../shared/signals';
import type { Happening } from './client/events';
import type { RoomClient } from './client/room-client';
import { turnFor } from './client/turn-focus';
import type { Panel } from './panel';
import { canBeDealtIn, nameOf } from './view';

export const EMOJI: Record<Reaction, string> = { clap: '👏', wow: '😮', laugh: '😂', cry: '😭', luck: '🍀' };

const SHOWN_MS = 4000;
const REACTION_SHOWN_MS = 2500;
const LESSON_SHOWN_MS = 9000;
const REACTIONS_AT_ONCE = 3;
const NEWS: TableEvent['type'][] = [
  'left',
  'sitting_out',
  'host_changed',
  'reordered',
  'taken_back',
  'corrected',
  'dealt_in',
  'stand_in',
  'hinted',
  'owner_changed',
  'admitted',
  'nudged',
];

function isNews({ event, view }: Happening): boolean {
  if (event.type === 'joined') return view.room.phase !== 'lobby';
  // A double that ends the game has no dice left to be stamped on.
  if (event.type === 'scored') return event.double && view.room.phase === 'finished';
  return NEWS.includes(event.type);
}

export interface Toast {
  kind: 'news' | 'problem' | 'gift' | 'lesson' | 'moment' | 'reaction' | 'knock' | 'device';
  text: string;
  /** The dialog that a tap on it leads to. */
  opens?: Panel;
}

/** What comes only once is not pushed away by what the table shows anyway. */
const LASTING: Toast['kind'][] = ['knock', 'device', 'lesson'];
const PASSING: Toast['kind'][] = ['news', 'gift'];

/** Passing messages: the latest, and a few reactions. */
export class ToastList {
  readonly all = signal<(Toast & { id: number })[]>([]);
  private lastId = 0;
  /** The step at which a player who came back was told of their nudge. */
  private nudgeShownAt: number | null = null;
  private viewBefore: View | null = null;

  constructor(
    private readonly client: RoomClient,
    private readonly twist: Twist,
  ) {
    const name = (player: PlayerId): string => nameOf({ players: client.state.players.value }, player);
    client.events.on({
      reaction: ({ player, reaction }) =>
        this.show({ kind: 'reaction', text: `${EMOJI[reaction] ?? ''} ${name(player)}` }, REACTION_SHOWN_MS),
      // A stale step is a double click or a second tab: the move was made, once. A spent gift has a dialog.
      problem: (problem) =>
        problem === 'stale_step' ||
        problem === 'gift_spent' ||
        this.show({ kind: 'problem', text: explain(strings.value, problem) }),
      deviceAdded: (player) =>
        this.show({
          kind: 'device',
          text: strings.value.events.deviceAdded({ name: name(player) }),
          opens: { kind: 'devices', player },
        }),
      promotion: (role) => this.show({ kind: 'device', text: strings.value.events[role] }),
      sync: ({ player }) => {
        this.viewBefore = client.state.view.value;
        const turn = player && this.viewBefore && turnFor(this.viewBefore, player);
        if (!turn || turn.player !== player || !turn.nudged_by || turn.step === this.nudgeShownAt) return;
        this.nudgeShownAt = turn.step;
        this.show(
          { kind: 'news', text: strings.value.slow.waitsForYou({ name: name(turn.nudged_by) }) },
          LESSON_SHOWN_MS,
        );
      },
      happening: (happening) => {
        if (client.focus.isInView(happening.event)) this.tell(happening);
        this.viewBefore = happening.view;
      },
    });
  }

  dismiss(): void {
    this.all.value = [];
  }

  private tell(happening: Happening): void {
    const t = strings.value;
    const { event, view } = happening;
    const { local, roles } = this.client;
    const isOwnNews = event.type === 'hinted' || event.type === 'joined' || event.type === 'dealt_in';
    if (isOwnNews && local.isMine(event.player)) return;
    // The host has a banner for someone who can be dealt in.
    if (event.type === 'joined' && roles.isHost.value && canBeDealtIn(view, event.player)) return;
    // Only members are told of knocks. Whoever knocked has the answer on their screen.
    if (event.type === 'admitted' && !(event.player && roles.member.value)) return;
    const isOver = view.room.phase === 'finished';
    // At the end they would cover the winner.
    if (isOver) this.drop('lesson', 'moment', 'gift');
    else if (event.type === 'rolled' && local.isMine(event.player)) this.drop('lesson', 'moment');
    const lesson =
      event.type === 'scored' && event.double && !event.written && !isOver && this.twist.finish(t, view, event.player);
    const moment = this.viewBefore && momentOf(event, this.viewBefore, view);
    const gift = recipientsOf(happening).length > 0 ? describeGift(t, happening) : '';
    if (lesson) this.show({ kind: 'lesson', text: lesson }, LESSON_SHOWN_MS);
    else if (moment)
      this.show({ kind: 'moment', text: `${t.moments[moment.kind]({ name: nameOf(view, moment.player) })} ${gift}` });
    else if (event.type === 'knocked' && roles.member.value)
      this.show({ kind: 'knock', text: describeEvent(t, happening), opens: { kind: 'players' } });
    else if (isNews(happening)) this.show({ kind: 'news', text: describeEvent(t, happening) });
    else if (gift && this.all.value.some(({ kind }) => kind === 'lesson'))
      this.show({ kind: 'lesson', text: `${t.twist.why} ${gift}` }, LESSON_SHOWN_MS);
    else if (gift) this.show({ kind: 'gift', text: gift });
  }

  private drop(...kinds: Toast['kind'][]): void {
    this.all.value = this.all.value.filter(({ kind }) => !kinds.includes(kind));
  }

  private show(toast: Toast, forMs = SHOWN_MS): void {
    const id = ++this.lastId;
    const all = [...this.all.value.filter(({ text }) => text !== toast.text), { ...toast, id }];
    const reactions = all.filter(({ kind }) => kind === 'reaction').slice(-REACTIONS_AT_ONCE);
    const others = all.filter(({ kind }) => kind !== 'reaction');
    const kept = PASSING.includes(toast.kind) ? others.filter(({ kind }) => LASTING.includes(kind)) : [];
    this.all.value = [...reactions, ...(kept.length > 0 ? kept : others).slice(-1)];
    this.client.platform.after(forMs, () =>
      set(
        this.all,
        this.all.value.filter((other) => other.id !== id),
      ),
    );
  }
}
