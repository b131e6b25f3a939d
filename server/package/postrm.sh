#!/bin/sh
# Even a purge keeps the games in /var/lib/pasch, and the user who owns them.
set -e
if [ "$1" = purge ]; then
  deb-systemd-helper purge pasch.service
fi
if [ -d /run/systemd/system ]; then
  systemctl daemon-reload
fi
