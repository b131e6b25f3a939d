games=10000
if [[ ${1--} != -* ]]; then
  games=$1
  shift
fi
need_count GAMES "$games"

need_packages "${BUILD_PACKAGES[@]}" "${UNIT_TEST_PACKAGES[@]}"
build_with_tests release pasch-soak
build/bin/pasch-soak --games "$games" "$@"
