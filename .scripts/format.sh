(($# == 0)) || fail "format takes no arguments"

need_packages git clang-format-22
need_npm_packages tests

project_files '*.cpp' '*.hpp' | xargs -0 clang-format-22 -i
tests/node_modules/.bin/biome check --write --linter-enabled=false
