folder=${1-$PWD/build/screenshots}
[[ $folder == /* ]] || folder=$CALLER_DIR/$folder

run_browser_script tests/browser/screenshots.mjs "$folder"
say "the pictures are in $folder"
