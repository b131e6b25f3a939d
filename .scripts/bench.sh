bench_coach() {
  build_with_tests release pasch-bench-coach
  build/bin/pasch-bench-coach
}

# FLOOR_SOURCE may name a bare Beast server to compare with; docs/performance.md says what it has to do.
bench_load() {
  local floor=()
  build_with_tests release pasch-bench-load
  if [[ -n ${FLOOR_SOURCE-} ]]; then
    g++ -std=c++20 -O2 -DNDEBUG -pthread "$FLOOR_SOURCE" -o build/bin/floor
    floor=(--floor=build/bin/floor)
  fi
  rm -rf build/load
  build/bin/pasch-bench-load build/bin/pasch-server build/load "${floor[@]}"
}

(($# > 0)) || set -- coach load
for suite in "$@"; do
  [[ $suite == coach || $suite == load ]] || fail "there is no benchmark '$suite'; choose from coach and load"
done

need_packages "${BUILD_PACKAGES[@]}" "${UNIT_TEST_PACKAGES[@]}"
for suite in "$@"; do
  say "measuring: $suite"
  "bench_$suite"
done
