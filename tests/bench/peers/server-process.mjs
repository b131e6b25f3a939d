// A server under test: a child process on a free loopback port, observed through /proc.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import net from 'node:net';
import { temporaryFolder } from '../../support/server.mjs';
import { eventually } from '../../support/wait.mjs';

const KEPT_ERROR_CHARACTERS = 2000;
const TICKS_PER_SECOND = Number(execFileSync('getconf', ['CLK_TCK']));

const running = new Set();
process.on('exit', () => {
  for (const server of running) server.discard();
});

async function freePort() {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

async function answers(port, healthPath) {
  try {
    if (healthPath) {
      const response = await fetch(`http://127.0.0.1:${port}${healthPath}`, { signal: AbortSignal.timeout(1000) });
      await response.arrayBuffer();
      return response.status === 200;
    }
    const socket = net.connect(port, '127.0.0.1');
    await once(socket, 'connect');
    socket.destroy();
    return true;
  } catch {
    return false;
  }
}

export class ServerProcess {
  #child;
  #dataDir = temporaryFolder();
  #stderr = '';

  /** Resolves once the server answers. `fail` is told if it ends before `stop()`. */
  static async start(target, program, fail) {
    const server = new ServerProcess(target, program, await freePort(), fail);
    await eventually(() => answers(server.port, target.healthPath), 'the server to start');
    return server;
  }

  /** The latest error output of the servers that are running. */
  static errorOutput() {
    return [...running].map((server) => server.#stderr).join('');
  }

  constructor(target, program, port, fail) {
    this.port = port;
    const [command, ...args] = target.command({ program, port: String(port), dataDir: this.#dataDir });
    this.#child = spawn(command, args, { stdio: ['ignore', 'ignore', 'pipe'] });
    running.add(this);
    this.#child.stderr.on('data', (text) => {
      this.#stderr = (this.#stderr + text).slice(-KEPT_ERROR_CHARACTERS);
    });
    this.#child.on('error', fail);
    this.#child.on('close', (code, signal) => {
      if (running.has(this)) fail(new Error(`the server ended (${signal ?? code})`));
    });
  }

  /** User and system time of all threads. */
  cpuSeconds() {
    const stat = readFileSync(`/proc/${this.#child.pid}/stat`, 'utf8');
    const fieldsAfterName = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const [userTicks, systemTicks] = fieldsAfterName.slice(11, 13).map(Number);
    return (userTicks + systemTicks) / TICKS_PER_SECOND;
  }

  rssKiB() {
    const status = readFileSync(`/proc/${this.#child.pid}/status`, 'utf8');
    return Number(/^VmRSS:\s+(\d+)/m.exec(status)[1]);
  }

  async stop() {
    const ended = once(this.#child, 'exit');
    this.discard();
    await ended;
  }

  /** Kills the server and removes its data without waiting, as an exit handler must. */
  discard() {
    running.delete(this);
    if (this.#child.pid) this.#child.kill('SIGKILL');
    rmSync(this.#dataDir, { recursive: true, force: true, maxRetries: 5 });
  }
}
