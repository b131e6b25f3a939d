#!/bin/bash
# The virtual machine's first process. It starts Docker, then runs scripts that arrive on the second serial port.
# A script is one line of base64. The answer is one line: its exit status, and its output in base64.
export PATH=/usr/sbin:/usr/bin HOME=/root
mount -t cgroup2 cgroup2 /sys/fs/cgroup
mkdir -p /dev/shm /dev/pts
mount -t tmpfs tmpfs /dev/shm
mount -t devpts devpts /dev/pts

# The address is the one to which qemu forwards.
modprobe virtio_net
ip link set lo up
ip link set eth0 up
ip address add 10.0.2.15/24 dev eth0

dockerd &
until docker version >/dev/null 2>&1; do
  kill -0 $! || exit
  sleep 1
done

exec 3<>/dev/ttyS1
stty raw -echo <&3
echo ready >&3
while read -r script <&3; do
  bash -ec "$(base64 --decode <<<"$script")" </dev/null >/run/output 2>&1
  echo "$? $(base64 --wrap 0 /run/output)" >&3
done
