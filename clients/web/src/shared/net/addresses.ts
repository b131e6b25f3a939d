import { BOT_LEVELS, type BotLevel } from '../protocol';

/** A server with a code prefix has the longer ones. */
const CODE = /^[0-9A-HJKMNP-TV-Z]{8,9}$/;
const ROOM_PATH = /\/r\/([^/?#]+)/g;
const SEAT_FRAGMENT = /#seat=([\w-]+)/;

/** The clean form of a room code as people type it, or null if it cannot be one. */
function cleanCode(typed: string): string | null {
  const code = typed
    .toUpperCase()
    .replace(/%20|[\s\p{Pd}]/gu, '')
    .replace(/O/g, '0')
    .replace(/[IL]/g, '1');
  return CODE.test(code) ? code : null;
}

/** Which of the servers behind one proxy has this room: its code prefix, or "" for the one without. */
export function serverOf(code: string): string {
  return code.slice(0, -8);
}

/** The room that a typed code or a pasted link names, even with a sentence around the link. */
export function codeIn(text: string): string | null {
  const inLink = [...text.matchAll(ROOM_PATH)].pop()?.[1];
  if (inLink === undefined) return cleanCode(text);
  return cleanCode(inLink) ?? cleanCode(inLink.replace(/[\s.,;!)].*/s, ''));
}

/** The token in a seat link. */
export function tokenIn(link: string): string | null {
  return SEAT_FRAGMENT.exec(link)?.[1] ?? null;
}

/** The token with which a table was just opened. */
export function openerIn(link: string): string | null {
  return /#opener=(\w+)/.exec(link)?.[1] ?? null;
}

/** The list of seats in a personal link. */
export function seatsIn(link: string): string | null {
  return /#seats=([\w.-]*)/.exec(link)?.[1] ?? null;
}

/** A game that needs nobody else: alone, or against one bot. */
export type OwnGame = 'solo' | BotLevel;

/** The game that the query of a `play` link asks for. */
export function ownGameIn(query: string): OwnGame | null {
  const asked = new URLSearchParams(query).get('play');
  return asked === 'solo' ? asked : (BOT_LEVELS.find((level) => level === asked) ?? null);
}

/** Whether the query of a table's address asks for that way to open it. */
export function asksFor(way: 'watch' | 'pad' | 'daily', query: string): boolean {
  return new URLSearchParams(query).has(way);
}

/** Every address follows from the start page's own, so any scheme, port and base path works. */
export class Addresses {
  constructor(readonly root: string) {}

  of(path: string): string {
    return new URL(path, this.root).href;
  }

  invite(code: string): string {
    return this.of(`r/${code}`);
  }

  watch(code: string): string {
    return `${this.invite(code)}?watch`;
  }

  daily(code: string): string {
    return `${this.invite(code)}?daily`;
  }

  pad(code: string): string {
    return `${this.invite(code)}?pad`;
  }

  /** Starts that game at once: at that table, or without a code at a new one. */
  play(game: OwnGame, code?: string): string {
    return `${code ? this.invite(code) : this.root}?play=${game}`;
  }

  /** A resource of the room, such as `games/1` or `standings`. */
  api(code: string, path: string): string {
    return this.of(`api/rooms/${code}/${path}`);
  }

  /** The token is in the fragment, which browsers send to no server or proxy. */
  seat(code: string, token: string): string {
    return `${this.invite(code)}#seat=${token}`;
  }

  /** Hands a new table's page its owner's token, which works also where the browser stores nothing. */
  opening(code: string, token: string, game: OwnGame | 'pad' | null): string {
    if (game === 'pad') return `${this.pad(code)}#opener=${token}`;
    return `${game ? this.play(game, code) : this.invite(code)}#opener=${token}`;
  }

  /** Leads to that table, or without a code to the start page. */
  personal(seats: string, code?: string): string {
    return `${code ? this.invite(code) : this.root}#seats=${seats}`;
  }

  socket(code: string): string {
    return this.of(`ws/${code}`).replace(/^http/, 'ws');
  }
}

/** From where an address can be opened. */
export type Reach = 'machine' | 'network' | 'anywhere';

/** `homeHost` is a host that the server knows to be out of the internet's reach, or empty. */
export function reachOf({ root }: Addresses, homeHost: string): Reach {
  const { host, hostname } = new URL(root);
  if (/^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname)) return 'machine';
  return host === homeHost.toLowerCase() ? 'network' : 'anywhere';
}
