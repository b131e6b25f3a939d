#!/usr/bin/env bash
# Builds build/static/bin/pasch-server for arm64. Only for a throwaway Debian, since it adds an architecture.
set -euo pipefail
source .scripts/lib/common.sh
source .scripts/lib/install.sh
source .scripts/lib/cmake.sh

dpkg --add-architecture arm64
apt-get update -qq
packages=(g++-aarch64-linux-gnu npm)
for package in "${BUILD_PACKAGES[@]}"; do
  if [[ $package == *-dev && $(apt-cache show "$package") != *'Architecture: all'* ]]; then
    packages+=("$package:arm64")
  elif [[ $package != g++ ]]; then
    packages+=("$package")
  fi
done
apt_install "${packages[@]}"

export CC=aarch64-linux-gnu-gcc CXX=aarch64-linux-gnu-g++ PKG_CONFIG_LIBDIR=/usr/lib/aarch64-linux-gnu/pkgconfig
configure static -DPASCH_CLI=OFF -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
compile static pasch-server
aarch64-linux-gnu-strip build/static/bin/pasch-server
