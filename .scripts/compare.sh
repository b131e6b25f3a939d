readonly PEERS=tests/bench/peers

need_node_for_colyseus() {
  local -r advice='Colyseus needs Node.js 22 or later, with npm; put one first on the PATH'
  has_node || fail "$advice"
  local -r version=$(node --print process.versions.node)
  ((${version%%.*} >= 22)) || fail "$advice (this is $version)"
}

# Usage: measure_beside FLOOR DRIVER [FLAGS OF THE DRIVER]
measure_beside() {
  node "$PEERS/medians.mjs" "${@:2}" --pasch build/bin/pasch-server
  rm -rf build/load
  build/bin/pasch-bench-load build/bin/pasch-server build/load flat-out --floor="$1"
}

compare_with_peers() {
  local -r floor=build/bin/pasch-bench-floor
  need_node_for_colyseus
  need_packages "${BUILD_PACKAGES[@]}" "${UNIT_TEST_PACKAGES[@]}"
  need_npm_packages "$PEERS"
  build_with_tests release pasch-bench-load pasch-bench-floor
  measure_beside "$floor" "$PEERS/compare.mjs" --floor "$floor"
}

# Works in a copy, since the folder $1 may be read-only.
compare_with_folder() {
  local file
  for file in compare.mjs floor.cpp package.json; do
    [[ -f $1/$file ]] || fail "$1 has no $file"
  done

  need_packages "${BUILD_PACKAGES[@]}" "${UNIT_TEST_PACKAGES[@]}"
  build_with_tests release pasch-bench-load

  say 'installing the other servers in build/peers'
  mkdir -p build/peers
  cp -r --no-preserve=mode "$1/." build/peers
  (cd build/peers && npm install --no-audit --no-fund >&2)
  g++ -std=c++20 -O2 -DNDEBUG -pthread build/peers/floor.cpp -o build/peers/floor

  measure_beside build/peers/floor build/peers/compare.mjs
}

(($# <= 1)) || fail 'compare takes at most one folder; docs/performance.md says what it holds'
# The repository's own folder imports from tests/support, so it cannot run as a copy.
if (($# == 0)) || [[ $(callers_path "$1") -ef $PEERS ]]; then
  compare_with_peers
else
  compare_with_folder "$(callers_path "$1")"
fi
