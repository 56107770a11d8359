#!/usr/bin/env bash
# Builds tests/determinism.c with gcc, with clang, for WebAssembly and for Arm, and fails unless all four
# print the same hashes.
# Usage: scripts/determinism.sh BUILD_FOLDER [SET.amble]
set -euo pipefail
build=$1
shift

# Usage: play NAME CMAKE_OPTION [RUNNER...]
play() {
    local folder=$build/determinism-$1
    cmake -S . -B "$folder" --log-level=NOTICE "$2" -DAMBLE_WERROR=ON -DAMBLE_IMPORT=OFF -DAMBLE_TESTS=OFF \
        -DAMBLE_WITH_JOLT=OFF >/dev/null
    cmake --build "$folder" --target determinism >/dev/null
    "${@:3}" "$folder/determinism" "${set_file[@]}" >"$folder.txt"
    [[ -s $folder.txt ]]
    diff "$build/determinism-gcc.txt" "$folder.txt"
    echo "$1: $(tail -n 1 "$folder.txt")"
}

set_file=()
(($# == 0)) || set_file=("$(realpath "$1")")

play gcc -DCMAKE_C_COMPILER=gcc
play clang -DCMAKE_C_COMPILER=clang
play wasm --toolchain="$PWD/cmake/wasm32-wasi.cmake" \
    node --no-warnings --no-turbo-fast-api-calls --experimental-wasi-unstable-preview1 scripts/run-wasi.mjs
play arm --toolchain="$PWD/cmake/aarch64-linux-gnu.cmake" qemu-aarch64 -L /usr/aarch64-linux-gnu
