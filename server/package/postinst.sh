#!/bin/sh
# Adds the service's user, and starts the service. An upgrade restarts it, unless the operator has disabled it.
set -e
[ "$1" = configure ] || exit 0

getent passwd pasch >/dev/null || useradd --system --user-group --home-dir /var/lib/pasch --shell /usr/sbin/nologin pasch
install -d -o pasch -g pasch -m 700 /var/lib/pasch

if deb-systemd-helper --quiet was-enabled pasch.service; then
  deb-systemd-helper enable pasch.service
fi
if [ -d /run/systemd/system ]; then
  systemctl daemon-reload
  deb-systemd-invoke restart pasch.service || true
fi
