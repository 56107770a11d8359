#!/usr/bin/env bash
# Lints and tests what scripts/web.sh built, in node and in headless Chromium.
# Usage: scripts/test-web.sh BUILD_FOLDER
set -euo pipefail
AMBLE_BUILD=$(realpath "$1")
AMBLE_DATA=$(realpath -m "${AMBLE_DATA:-../shared/data}")
export AMBLE_BUILD AMBLE_DATA

scripts/list-blocks.sh ts web/build/docs >/dev/null
cd web
rm -rf build/tests build/screenshots
npx tsc -p playground
npx tsc -p tests
npx tsc -p tests/docs
npx eslint --max-warnings 0 .
npx prettier --log-level warn --check .
node --test --test-concurrency=1 --test-reporter=spec build/tests/*.test.js
