#!/usr/bin/env bash
# Builds tests/determinism.c with gcc and clang, each at -O3 and -O0, for WebAssembly and for Arm, and fails
# unless all print the same hashes. The first is BUILD_FOLDER's own.
# Usage: scripts/determinism.sh BUILD_FOLDER [SET.amble]
set -euo pipefail
build=$1
shift

# Usage: play NAME "CMAKE_OPTION|..." [RUNNER...]
play() {
    local folder=$build/$1 options
    IFS='|' read -ra options <<<"$2"
    cmake -S . -B "$folder" --log-level=NOTICE "${options[@]}" -DAMBLE_WERROR=ON -DAMBLE_IMPORT=OFF \
        -DAMBLE_TESTS=OFF -DAMBLE_WITH_JOLT=OFF >/dev/null
    cmake --build "$folder" --target determinism >"$folder.log" || { cat "$folder.log" && false; }
    "${@:3}" "$folder/determinism" "${set_file[@]}" >"$folder.txt"
    diff "$build/determinism.txt" "$folder.txt"
    echo "$1: $(tail -n 1 "$folder.txt")"
}

set_file=()
(($# == 0)) || set_file=("$(realpath "$1")")

"$build/determinism" "${set_file[@]}" >"$build/determinism.txt"
[[ -s $build/determinism.txt ]]
play gcc-O0 "-DCMAKE_C_COMPILER=gcc|-DCMAKE_BUILD_TYPE=None"
play clang "-DCMAKE_C_COMPILER=clang"
play clang-O0 "-DCMAKE_C_COMPILER=clang|-DCMAKE_BUILD_TYPE=None"
play wasi "--toolchain=$PWD/cmake/wasm32-wasi.cmake" \
    node --no-warnings --no-turbo-fast-api-calls --experimental-wasi-unstable-preview1 scripts/run-wasi.mjs
play arm "--toolchain=$PWD/cmake/aarch64-linux-gnu.cmake" qemu-aarch64 -L /usr/aarch64-linux-gnu
