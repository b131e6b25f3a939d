// A minimal Debian in a folder, entered with chroot.
import { appendFileSync, copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY, run, WORK } from './commands.mjs';

export const DEBIAN_12 = 'bookworm';
export const DEBIAN_13 = 'trixie';

const PASSED_ON = /^(CMAKE_BUILD_PARALLEL_LEVEL|(https?|no)_proxy|npm_config_registry)$/i;
const CERTIFICATES = '/etc/extra-certificates.pem';

// The mounts are private to the command and end with it, so the folder is always safe to delete.
const ENTER = `
  mount -t proc proc "$0/proc" && mount -t tmpfs tmpfs "$0/dev/shm" && mount -t sysfs -o ro sysfs "$0/sys" &&
  mount -t devpts -o newinstance,ptmxmode=666 devpts "$0/dev/pts" && exec chroot "$0" "$@"`;

/** This machine's own Debian sources, the security updates included, for the release with that code name. */
async function sources(release) {
  const format = ['--format', 'deb $(REPO_URI) $(RELEASE) main'];
  const lines = await run(['apt-get', 'indextargets', ...format, 'Origin: Debian', 'Identifier: Packages']);
  return [...new Set(lines.replaceAll(` ${DEBIAN_12}`, ` ${release}`).split('\n'))];
}

export class Debian {
  constructor(name) {
    this.folder = join(WORK, name);
    this.log = join(WORK, `${name}.log`);
  }

  /** Installs a new system, unless PASCH_KEEP asks for that of an earlier run, with its packages and compiler cache. */
  static async fresh(name, release = DEBIAN_12) {
    const debian = new Debian(name);
    mkdirSync(WORK, { recursive: true });
    writeFileSync(debian.log, '');
    if (!process.env.PASCH_KEEP || !existsSync(debian.path('/usr/sbin/policy-rc.d'))) await debian.#install(release);
    return debian;
  }

  path(inside) {
    return join(this.folder, inside);
  }

  remove(inside) {
    rmSync(this.path(inside), { recursive: true, force: true });
  }

  /** The words that make a command run in this system, with a clean environment. */
  get launcher() {
    const passedOn = Object.entries(process.env).filter(([name]) => PASSED_ON.test(name));
    const variables = [
      'PATH=/usr/local/bin:/usr/sbin:/usr/bin',
      'HOME=/root',
      ...passedOn.map((pair) => pair.join('=')),
    ];
    if (process.env.NODE_EXTRA_CA_CERTS) variables.push(`NODE_EXTRA_CA_CERTS=${CERTIFICATES}`);
    return ['unshare', '--mount', 'sh', '-c', ENTER, this.folder, 'env', '-i', ...variables];
  }

  /** Runs a shell script as root. Its output goes to the log, which can be watched meanwhile. */
  async shell(script) {
    appendFileSync(this.log, `$ ${script}\n`);
    const logged = ['bash', '-o', 'pipefail', '-c', '"$@" 2>&1 | tee -a "$0"', this.log];
    return run([...logged, ...this.launcher, 'sh', '-ec', script]);
  }

  /** Puts a clean clone of the last commit there. */
  async clone(inside) {
    this.remove(inside);
    await run(['git', 'clone', '--quiet', `file://${REPOSITORY}`, this.path(inside)]);
  }

  async #install(release) {
    this.remove('/');
    const bootstrap = ['mmdebstrap', '--variant=minbase', release, this.folder, ...(await sources(release))];
    await run(['unshare', '--mount', ...bootstrap]);
    for (const file of ['/etc/resolv.conf', '/etc/hosts']) writeFileSync(this.path(file), readFileSync(file));
    if (process.env.NODE_EXTRA_CA_CERTS) copyFileSync(process.env.NODE_EXTRA_CA_CERTS, this.path(CERTIFICATES));
    // As in Debian's container image: no waiting for the disk, and no package starts a service.
    writeFileSync(this.path('/etc/dpkg/dpkg.cfg.d/quick'), 'force-unsafe-io\n');
    writeFileSync(this.path('/usr/sbin/policy-rc.d'), '#!/bin/sh\nexit 101\n', { mode: 0o755 });
  }
}
