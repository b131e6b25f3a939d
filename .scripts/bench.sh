bench_coach() {
  build_with_tests release pasch-bench-coach
  build/bin/pasch-bench-coach
}

bench_load() {
  build_with_tests release pasch-bench-load
  rm -rf build/load
  build/bin/pasch-bench-load build/bin/pasch-server build/load
}

bench_league() {
  need_npm_packages tests
  build_programs
  node tests/bench/league.mjs
}

bench_together() {
  need_npm_packages tests
  build_programs
  node tests/bench/together.mjs
}

bench_downloads() {
  need_npm_packages tests
  build_programs
  node tests/bench/downloads.mjs
}

bench_page() {
  run_browser_script tests/bench/page.mjs
}

(($# > 0)) || set -- coach load league together downloads page
for suite in "$@"; do
  [[ $suite =~ ^(coach|load|league|together|downloads|page)$ ]] || fail "there is no benchmark '$suite'; choose from coach, load, league, together, downloads and page"
done

need_packages "${BUILD_PACKAGES[@]}" "${UNIT_TEST_PACKAGES[@]}"
for suite in "$@"; do
  say "measuring: $suite"
  "bench_$suite"
done
