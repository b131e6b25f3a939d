# Runs the test suites, once they are built.

# Usage: run_ctest PRESET
run_ctest() {
  ctest --preset "$1" --parallel "$(parallel_jobs)" --no-tests=error
}

# Runs the given test files. They are listed one by one, because Node.js 18 takes no patterns.
run_node_tests() {
  node --test --test-reporter=spec --test-concurrency="$(parallel_jobs)" "$@"
}

# Builds the server, then runs a script that drives it with Chromium.
run_browser_script() {
  need_packages "${BUILD_PACKAGES[@]}" "${BROWSER_PACKAGES[@]}"
  need_npm_packages tests
  build_programs
  node "$@"
}
