bench_coach() {
  build_with_tests release pasch-bench-coach
  build/bin/pasch-bench-coach
}

(($# > 0)) || set -- coach
for suite in "$@"; do
  [[ $suite == coach ]] || fail "there is no benchmark '$suite'; choose from: coach"
done

need_packages "${BUILD_PACKAGES[@]}" "${UNIT_TEST_PACKAGES[@]}"
for suite in "$@"; do
  say "measuring: $suite"
  "bench_$suite"
done
