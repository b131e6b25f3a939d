(($# == 1)) || fail 'name the folder with the other servers; docs/performance.md says what it holds'
folder=$(callers_path "$1")
for file in compare.mjs floor.cpp package.json; do
  [[ -f $folder/$file ]] || fail "$folder has no $file"
done

need_packages "${BUILD_PACKAGES[@]}" "${UNIT_TEST_PACKAGES[@]}"
build_with_tests release pasch-bench-load

say 'installing the other servers in build/peers'
mkdir -p build/peers
cp -r --no-preserve=mode "$folder/." build/peers
(cd build/peers && npm install --no-audit --no-fund >&2)
g++ -std=c++20 -O2 -DNDEBUG -pthread build/peers/floor.cpp -o build/peers/floor

node tests/bench/peers.mjs build/peers/compare.mjs build/bin/pasch-server
rm -rf build/load
build/bin/pasch-bench-load build/bin/pasch-server build/load flat-out --floor=build/peers/floor
