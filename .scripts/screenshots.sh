folder=$(callers_path "${1-$PWD/build/screenshots}")

run_browser_script tests/browser/screenshots.mjs "$folder"
say "the pictures are in $folder"
