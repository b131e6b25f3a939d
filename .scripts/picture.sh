run_browser_script tests/browser/readme-picture.mjs "$@"
