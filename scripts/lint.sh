#!/usr/bin/env bash
# Checks the format of all C and C++, runs clang-tidy on it, and runs shellcheck on the scripts.
# Usage: scripts/lint.sh BUILD_FOLDER
set -euo pipefail
build=$1
folders=(include src import jolt cli examples tests scripts web/wasm)
status=0

echo "clang-format"
find "${folders[@]}" \( -name '*.[ch]' -o -name '*.[ch]pp' \) -exec clang-format --dry-run --Werror {} + ||
    status=1

echo "shellcheck"
shellcheck .ci/run scripts/*.sh || status=1

# The C++ is the slowest to check, and so goes first.
list_sources() {
    if grep -q '/jolt/query\.cpp"' "$build/compile_commands.json"; then
        find jolt tests \( -name '*.cpp' -o -path 'jolt/*.c' \) -print0
    else
        echo "SKIPPED: the Jolt back end, because this build has no Jolt." >&2
    fi
    find "${folders[@]}" -name '*.c' ! -path 'jolt/*' ! -path 'web/*' ! -path 'tests/outside/*' -print0
}

# The lines dropped count what clang-tidy saw in system headers, and did not report.
echo "clang-tidy"
list_sources |
    xargs -0 -n 1 -P "${CMAKE_BUILD_PARALLEL_LEVEL:-2}" clang-tidy --quiet -p "$build" 2>&1 |
    sed -E '/^[0-9]+ warnings? generated\.$/d' || status=1

# These are no part of the build.
clang-tidy --quiet web/wasm/*.c -- --target=wasm32-wasi -Iinclude 2>&1 | sed -E '/warnings? generated/d' || status=1
clang-tidy --quiet tests/outside/*.c -- -Iinclude 2>&1 | sed -E '/warnings? generated/d' || status=1

exit $status
