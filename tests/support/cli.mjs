// Runs the real pasch-cli, which is built beside the server.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { folderFor } from './operator.mjs';
import { PROGRAM } from './server.mjs';
import { eventually, withinPatience } from './wait.mjs';

export const CLI = join(dirname(PROGRAM), 'pasch-cli');

export class Cli {
  status = null;
  #chunks = [];
  #child;
  #exited;
  #seen = 0;

  /** It sees only the variables in `env`. `command` is another program that runs it. */
  constructor(t, args, env = {}, command = CLI) {
    this.#child = spawn(command, args, { env: { PATH: process.env.PATH, ...env } });
    for (const stream of [this.#child.stdout, this.#child.stderr]) {
      stream.on('data', (chunk) => this.#chunks.push(chunk));
    }
    this.#child.stdin.on('error', () => {}); // It need not read all of its input.
    this.#exited = once(this.#child, 'close').then(([status, signal]) => {
      this.status = status ?? signal;
    });
    t.after(() => this.#child.kill('SIGKILL'));
  }

  /** Standard output and standard error together. */
  get bytes() {
    this.#chunks = [Buffer.concat(this.#chunks)];
    return this.#chunks[0];
  }

  get output() {
    return String(this.bytes);
  }

  signal(name) {
    this.#child.kill(name);
  }

  write(text) {
    this.#child.stdin.write(text);
  }

  type(...lines) {
    for (const line of lines) this.write(`${line}\n`);
  }

  /** Waits for `pattern` in the output after the last match, and returns the match. */
  async sees(pattern) {
    const find = () => pattern.exec(this.output.slice(this.#seen));
    await eventually(() => find() || this.status !== null).catch(() => {});
    const match = find();
    assert.ok(match, `${pattern} is not in:\n${this.output.slice(this.#seen).slice(-3000)}`);
    this.#seen += match.index + match[0].length;
    return match;
  }

  /** Ends the input, after `input` if given, and waits for the program to end. */
  async end(input) {
    this.#child.stdin.end(input);
    await withinPatience(this.#exited, () => `pasch-cli to end:\n${this.output.slice(-3000)}`);
    assert.doesNotMatch(this.output, /Sanitizer|runtime error: /);
    return { status: this.status, output: this.output };
  }
}

/** Starts `pasch-cli play`, with a state folder of its own unless `env` names one. */
export function play(t, args, env = {}) {
  return new Cli(t, ['play', ...args], { XDG_STATE_HOME: folderFor(t), ...env });
}

/** Like `play`, on a terminal, so that the program takes its input for a person's. No argument may hold a quote. */
export function playOnTerminal(t, args, env = {}) {
  const command = [CLI, 'play', ...args].map((word) => `'${word}'`).join(' ');
  return new Cli(t, ['-qec', command, '/dev/null'], { XDG_STATE_HOME: folderFor(t), ...env }, 'script');
}

/** `{ status, output }` of `pasch-cli verify -` for a record, or for its text or bytes. */
export function verify(t, record) {
  const isText = typeof record === 'string' || Buffer.isBuffer(record);
  return new Cli(t, ['verify', '-']).end(isText ? record : JSON.stringify(record));
}
