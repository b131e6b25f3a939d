import { signal } from '@preact/signals';
import type { Language } from '../shared/i18n/languages';
import { serverOf } from '../shared/net/addresses';
import type { Seat } from '../shared/net/api';
import type { NotifiedSeats, NotifyRequest, Problem, ServiceAnswer } from '../shared/protocol';
import type { KeyValueStore } from '../shared/seats/memory';

export type Push = NonNullable<NotifyRequest['push']>;

/** The browser's side of Web Push. Each server behind a proxy has a subscription of its own. */
export interface PushDevice {
  /** The subscription for this server's key. It is made if need be, and in place of one for `endedEndpoint`. */
  subscribe(server: string, key: string, endedEndpoint?: string): Promise<Push | 'noPush' | 'unreachable'>;
  unsubscribeAll(): Promise<void>;
}

/**
 * `unreachable`: the browser got no subscription from its service. `refused`: the server does not send there. `ended`:
 * the service has ended the subscription, and there is no new one yet. `rejected`: the service has refused the last test.
 */
export type PushState = 'off' | 'pending' | 'on' | 'noPush' | 'unreachable' | 'refused' | 'ended' | 'rejected';

export interface OwnSeat extends Seat {
  /** The token is another device's, whose topic has to stay as it is. */
  isLinked: boolean;
  /** Its table is open here or has a game running. Each page asks the server once whether it is still subscribed. */
  isBusy: boolean;
}

interface Surroundings {
  store: KeyValueStore;
  device: PushDevice;
  send(seats: Seat[], request: NotifyRequest): Promise<NotifiedSeats | Problem>;
  seats(): OwnSeat[];
  wantsPush(): boolean;
  language(): Language;
}

/** What a server was last told for one seat. */
interface Told {
  code: string;
  endpoint?: string;
  topic?: string;
  language?: string;
  daily?: boolean;
}

interface Stored {
  /** By token. A seat that this device has dropped stays until its server has heard of that. */
  told: Record<string, Told>;
  /** Until it is chosen, ntfy is on if a seat turns out to have a topic. */
  wantsNtfy?: boolean;
  wantsDaily?: boolean;
  /** By server. */
  topics: Record<string, { topic: string; pass?: string }>;
}

const KEY = 'subscriptions';
const SEATS_IN_A_REQUEST = 50;

function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

/** Keeps every table of this device told where its notices go, and in which language. */
export class Subscriptions {
  readonly push = signal<PushState>('off');
  readonly stored = signal<Stored>({ told: {}, topics: {} });
  /** What each server that has been asked can send with. */
  readonly servers = signal<Record<string, { pushKey: string; ntfyUrl: string | null }>>({});
  private readonly checked = new Set<string>();
  /** The tokens that have opened no seat when they were last tried. */
  private readonly dead = new Set<string>();
  private isRejected = false;
  private readonly ended = new Set<string>();
  private readonly subscribed = new Map<string, Push>();
  private lastJob: Promise<unknown> = Promise.resolve();

  constructor(private readonly at: Surroundings) {
    this.read();
  }

  /** Tells the servers whatever they have not heard. With `asksAll`, each is asked even if notices are off. */
  update(asksAll = false): Promise<Problem | null> {
    if (this.at.wantsPush() && this.push.peek() === 'off') this.push.value = 'pending';
    return this.inOrder(() => this.updateAll(asksAll));
  }

  turnPushOff(): Promise<Problem | null> {
    void this.inOrder(() => this.at.device.unsubscribeAll());
    return this.update();
  }

  /** Turning it off forgets the topic, so that the next one is new. */
  setNtfy(wantsNtfy: boolean): Promise<Problem | null> {
    void this.inOrder(async () => this.write(wantsNtfy ? { wantsNtfy } : { wantsNtfy, topics: {} }));
    // The first update may only end an earlier topic.
    if (wantsNtfy) void this.update();
    return this.update();
  }

  setDaily(wantsDaily: boolean): Promise<Problem | null> {
    void this.inOrder(async () => this.write({ wantsDaily }));
    return this.update();
  }

  /** To this browser and its topic, but not to other browsers that share a token. What has ended is renewed. */
  sendTest(): Promise<ServiceAnswer[] | Problem> {
    return this.inOrder(async () => {
      const problem = await this.updateAll(false);
      const seat = this.at.seats().find(({ token }) => this.stored.peek().told[token] && !this.dead.has(token));
      if (problem || !seat) return problem ?? 'offline';
      const push = this.subscribed.get(serverOf(seat.code));
      const request = this.requestFor(seat, push);
      if (!request.push && !request.ntfy) return [];
      const answer = await this.at.send([seat], { ...request, test: true });
      if (typeof answer === 'string') return answer;
      const outcome = answer.tests.find(({ channel }) => channel === 'push')?.outcome;
      if (push && outcome === 'gone') this.ended.add(push.endpoint);
      this.isRejected = outcome === 'refused';
      await this.updateAll(false);
      return answer.seats[0] ? answer.tests : 'offline';
    });
  }

  private async updateAll(asksAll: boolean): Promise<Problem | null> {
    const seats = this.at.seats();
    const problems = [await this.endDroppedSeats(seats)];
    const states: PushState[] = [];
    for (const [server, own] of groupBy(seats, ({ code }) => serverOf(code))) {
      const outcome = await this.updateServer(server, own, asksAll);
      problems.push(outcome.problem);
      states.push(outcome.push);
    }
    this.push.value = this.at.wantsPush()
      ? (states.find((state) => state !== 'on') ?? (this.isRejected ? 'rejected' : 'on'))
      : 'off';
    return problems.find(Boolean) ?? null;
  }

  private async endDroppedSeats(seats: OwnSeat[]): Promise<Problem | null> {
    let problem: Problem | null = null;
    for (const [token, { code, endpoint, topic }] of Object.entries(this.stored.peek().told)) {
      if (seats.some((seat) => seat.token === token)) continue;
      const request = { unsubscribe: endpoint, ntfy: topic ? false : undefined };
      const answer = endpoint || topic ? await this.at.send([{ code, token }], request) : null;
      if (typeof answer === 'string') problem = answer;
      else this.note(token, undefined);
    }
    return problem;
  }

  private async updateServer(
    server: string,
    seats: OwnSeat[],
    asksAll: boolean,
  ): Promise<{ push: PushState; problem: Problem | null }> {
    const isInUse = asksAll || this.at.wantsPush() || this.stored.peek().wantsNtfy;
    const isUnknown = ({ token }: OwnSeat): boolean => !this.stored.peek().told[token];
    const isAlive = ({ token, isBusy }: OwnSeat): boolean => isBusy || !this.dead.has(token);
    let failure = await this.tell(seats.filter(isUnknown).filter(isAlive), () => ({}));
    for (const seat of seats) {
      if (isInUse && !failure && !this.servers.peek()[server] && isAlive(seat))
        failure = await this.tell([seat], () => ({}));
    }
    const known = seats.filter((seat) => !isUnknown(seat) && isAlive(seat));
    const key = this.servers.peek()[server]?.pushKey;
    if (failure) return { push: 'pending', problem: failure };
    if (known.length === 0) return { push: 'on', problem: null };

    const tellKnown = (push?: Push) =>
      this.tell(
        known.filter((seat) => this.isDue(seat, push)),
        (seat) => this.requestFor(seat, push),
      );
    // A second round replaces a subscription of which the first has learned that it has ended.
    for (let round = 1; ; round++) {
      const push = this.at.wantsPush() && key ? await this.subscribe(server, key) : 'pending';
      if (typeof push === 'string') return { push, problem: await tellKnown() };
      const problem = await tellKnown(push);
      if (problem === 'bad_subscription' || problem === 'bad_message') {
        this.subscribed.delete(server);
        return { push: 'refused', problem: await tellKnown() };
      }
      if (!this.ended.has(push.endpoint)) return { push: problem ? 'pending' : 'on', problem };
      this.push.value = 'ended';
      if (round === 2) return { push: 'ended', problem };
    }
  }

  private async subscribe(server: string, key: string): Promise<Push | PushState> {
    const earlier = this.subscribed.get(server)?.endpoint ?? '';
    const hasEnded = this.ended.has(earlier);
    const push = await this.at.device.subscribe(server, key, hasEnded ? earlier : undefined);
    if (typeof push === 'string' || this.ended.has(push.endpoint))
      return hasEnded || typeof push !== 'string' ? 'ended' : push;
    this.subscribed.set(server, push);
    return push;
  }

  /** Without `push`, the subscription that a seat has stays for as long as it is wanted and has not ended. */
  private requestFor({ code, token, isLinked }: OwnSeat, push?: Push): NotifyRequest {
    const { told, wantsNtfy, wantsDaily, topics } = this.stored.peek();
    const { endpoint, topic } = told[token] ?? {};
    const keepsEndpoint = this.at.wantsPush() && (push ? push.endpoint === endpoint : !this.ended.has(endpoint ?? ''));
    const request: NotifyRequest = { language: this.at.language(), unsubscribe: keepsEndpoint ? undefined : endpoint };
    if (wantsDaily !== undefined) request.daily = wantsDaily;
    if (push && this.at.wantsPush() && !this.ended.has(push.endpoint)) request.push = push;
    if (isLinked) return request;
    // A topic that was turned off ends, also if its table hears of that only once ntfy is on again.
    if (topic && wantsNtfy !== undefined && !(wantsNtfy && topics[serverOf(code)])) return { ...request, ntfy: false };
    if (wantsNtfy && this.servers.peek()[serverOf(code)]?.ntfyUrl)
      return { ...request, ntfy: true, topic_pass: topics[serverOf(code)]?.pass };
    return request;
  }

  private isDue(seat: OwnSeat, push?: Push): boolean {
    const { told, topics } = this.stored.peek();
    const { endpoint, topic, language, daily } = told[seat.token] ?? {};
    const request = this.requestFor(seat, push);
    if (request.unsubscribe || request.ntfy === false) return true;
    if (!request.push && !request.ntfy) return false;
    const hasOtherTopic = request.ntfy && (!topic || topic !== topics[serverOf(seat.code)]?.topic);
    const isUnchecked = seat.isBusy && !this.checked.has(seat.token);
    const hasOtherWishes = language !== request.language || daily !== request.daily;
    return hasOtherTopic || isUnchecked || hasOtherWishes || (push ? push.endpoint !== endpoint : false);
  }

  /** Seats that have the same to say share a request. */
  private async tell(seats: OwnSeat[], requestOf: (seat: OwnSeat) => NotifyRequest): Promise<Problem | null> {
    const [first] = seats;
    if (!first) return null;
    const request = requestOf(first);
    const isAlike = (seat: OwnSeat): boolean => JSON.stringify(requestOf(seat)) === JSON.stringify(request);
    const alike = seats.filter(isAlike).slice(0, SEATS_IN_A_REQUEST);
    const answer = await this.at.send(alike, request);
    if (typeof answer === 'string') return answer;
    for (const [index, seat] of alike.entries()) this.follow(seat, request, answer.seats[index]);
    return this.tell(
      seats.filter((seat) => !alike.includes(seat)),
      requestOf,
    );
  }

  private follow(
    { code, token, isLinked }: OwnSeat,
    request: NotifyRequest,
    answer?: NotifiedSeats['seats'][number],
  ): void {
    if (!answer) {
      this.dead.add(token);
      return;
    }
    this.dead.delete(token);
    const server = serverOf(code);
    const { told, topics, wantsNtfy } = this.stored.peek();
    const before = told[token];
    this.servers.value = { ...this.servers.peek(), [server]: { pushKey: answer.push_key, ntfyUrl: answer.ntfy_url } };
    if (answer.added && before?.endpoint && before.endpoint === request.push?.endpoint) this.ended.add(before.endpoint);
    if (request.push || request.ntfy) this.checked.add(token);

    const topic = (!isLinked && answer.topic) || undefined;
    if (topic && (request.ntfy || wantsNtfy === undefined))
      this.write({ wantsNtfy: true, topics: { ...topics, [server]: { topic, pass: answer.topic_pass } } });
    const endpoint = request.push?.endpoint ?? (request.unsubscribe ? undefined : before?.endpoint);
    this.note(token, {
      code,
      endpoint,
      topic,
      language: request.language ?? before?.language,
      daily: request.daily ?? before?.daily,
    });
  }

  private note(token: string, told: Told | undefined): void {
    const { [token]: _, ...others } = this.stored.peek().told;
    this.write({ told: told ? { ...others, [token]: told } : others });
  }

  private read(): void {
    try {
      this.stored.value = { ...this.stored.peek(), ...JSON.parse(this.at.store.get(KEY) ?? '{}') };
    } catch {
      // What cannot be read is learned from the servers again.
    }
  }

  private write(changes: Partial<Stored>): void {
    this.stored.value = { ...this.stored.peek(), ...changes };
    this.at.store.set(KEY, JSON.stringify(this.stored.peek()));
  }

  /**
   * Runs jobs one after the other, so that a switch which is flipped twice in a hurry ends up as it was left. Each
   * reads first, because other tabs write too.
   */
  private inOrder<T>(job: () => Promise<T>): Promise<T> {
    const result = this.lastJob.then(() => {
      this.read();
      return job();
    });
    this.lastJob = result.catch(() => {});
    return result;
  }
}
