import type { Command, ServerMessage } from '../protocol';
import type { Cancel, Platform, Socket } from './platform';

const OPEN_TIMEOUT_MS = 8000;
const PING_INTERVAL_MS = 4000;
const ANSWER_TIMEOUT_MS = 4000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
/** One such failure proves nothing: the server may have come up between the socket and the probe. */
const FAILURES_TO_BLAME_PROXY = 3;

/** `no_upgrade`: plain requests reach the server but sockets do not. `busy`: it turns connections away. */
export type Outage = 'lost' | 'no_upgrade' | 'busy';

export interface ConnectionListener {
  onOpen(): void;
  onMessage(message: ServerMessage): void;
  onOutage(outage: Outage): void;
}

/** A socket that notices when it is dead, and opens again until it is closed for good. */
export class Connection {
  private socket: Socket | null = null;
  private isOpen = false;
  private isClosed = false;
  private retries = 0;
  private refusedUpgrades = 0;
  private outage: Outage = 'lost';
  private cancelDeadline: Cancel | null = null;
  /** Cancels the next ping while open, and the next attempt while not. */
  private cancelNext: Cancel | null = null;

  constructor(
    private readonly platform: Platform,
    private readonly listener: ConnectionListener,
  ) {
    this.open();
  }

  /** Nothing is queued: false means that the command was not sent and will not be. */
  send(command: Command): boolean {
    if (this.isOpen) this.socket?.send(JSON.stringify(command));
    return this.isOpen;
  }

  /** Checks or retries at once, for when a phone wakes up or its network returns. */
  wake(): void {
    if (this.isOpen) this.ping();
    else this.renew();
  }

  /** Swaps this socket for another at once. */
  renew(): void {
    if (!this.isClosed) this.open();
  }

  /** Gives this socket up and tries another after a pause. */
  drop(): void {
    const neverOpened = !this.isOpen;
    this.release();
    const pauseMs = Math.min(FIRST_RETRY_MS * 2 ** this.retries++, LONGEST_RETRY_MS);
    // The jitter keeps a whole party from returning in the same instant.
    this.cancelNext = this.platform.after(pauseMs * (0.75 + Math.random() / 4), () => this.open());
    if (neverOpened) void this.diagnose();
    this.listener.onOutage(this.outage);
  }

  close(): void {
    this.isClosed = true;
    this.release();
  }

  private open(): void {
    this.release();
    this.expectWithin(OPEN_TIMEOUT_MS);
    this.socket = this.platform.openSocket({
      onOpen: () => this.opened(),
      onText: (text) => this.receive(text),
      onClose: () => this.drop(),
    });
  }

  private opened(): void {
    this.isOpen = true;
    this.refusedUpgrades = 0;
    this.outage = 'lost';
    this.clearDeadline();
    this.schedulePing();
    this.listener.onOpen();
  }

  private receive(text: string): void {
    this.clearDeadline();
    const message = JSON.parse(text) as ServerMessage;
    // Only a socket that has lasted resets the backoff; one that is closed right after opening must not.
    if (message.type === 'pong') this.retries = 0;
    this.listener.onMessage(message);
  }

  private ping(): void {
    this.send({ type: 'ping' });
    this.expectWithin(ANSWER_TIMEOUT_MS);
    this.schedulePing();
  }

  private schedulePing(): void {
    this.cancelNext?.();
    this.cancelNext = this.platform.after(PING_INTERVAL_MS, () => this.ping());
  }

  private expectWithin(timeoutMs: number): void {
    this.cancelDeadline ??= this.platform.after(timeoutMs, () => this.drop());
  }

  private clearDeadline(): void {
    this.cancelDeadline?.();
    this.cancelDeadline = null;
  }

  private release(): void {
    this.clearDeadline();
    this.cancelNext?.();
    this.socket?.close();
    this.socket = null;
    this.isOpen = false;
  }

  /** A browser does not say why a socket failed, so a plain request to the same address has to. */
  private async diagnose(): Promise<void> {
    const answer = await this.platform.probe();
    if (this.isOpen || this.isClosed) return;
    this.refusedUpgrades = answer === 'upgrade_required' ? this.refusedUpgrades + 1 : 0;
    if (this.refusedUpgrades >= FAILURES_TO_BLAME_PROXY) this.outage = 'no_upgrade';
    else this.outage = answer === 'server_full' || answer === 'rate_limited' ? 'busy' : 'lost';
    this.listener.onOutage(this.outage);
  }
}
