#!/usr/bin/env bash
# Runs a build's tests, and then repeats what they skipped, which CTest would hide.
# Usage: scripts/test.sh BUILD_FOLDER [CTEST_OPTION...]
set -euo pipefail
build=$1
shift

ctest --test-dir "$build" --output-on-failure --no-tests=error -j "${CMAKE_BUILD_PARALLEL_LEVEL:-2}" "$@"
grep -a '^SKIPPED' "$build/Testing/Temporary/LastTest.log" | sort -u || true
