bench_coach() {
  build_with_tests release pasch-bench-coach
  build/bin/pasch-bench-coach
}

bench_winning() {
  build_with_tests release pasch-bench-winning
  build/bin/pasch-bench-winning
}

bench_load() {
  build_with_tests release pasch-bench-load
  rm -rf build/load
  build/bin/pasch-bench-load build/bin/pasch-server build/load
}

bench_script() {
  need_npm_packages tests
  build_programs
  node "tests/bench/$1.mjs" "${@:2}"
}

bench_page() {
  run_browser_script tests/bench/page.mjs
}

readonly BENCHMARKS=(coach winning load league import together downloads waiting page neighbours)

# What follows `neighbours` is its own: flags, and the names of loads.
suites=()
while (($# > 0)); do
  suites+=("$1")
  shift
  [[ ${suites[-1]} != neighbours ]] || break
done

((${#suites[@]} > 0)) || suites=("${BENCHMARKS[@]}")
for suite in "${suites[@]}"; do
  [[ " ${BENCHMARKS[*]} " == *" $suite "* ]] || fail "there is no benchmark '$suite'; choose from: ${BENCHMARKS[*]}"
done

need_packages "${BUILD_PACKAGES[@]}" "${UNIT_TEST_PACKAGES[@]}"
for suite in "${suites[@]}"; do
  say "measuring: $suite"
  case $suite in
    coach | winning | load | page) "bench_$suite" ;;
    neighbours) bench_script "$suite" "$@" ;;
    *) bench_script "$suite" ;;
  esac
done
