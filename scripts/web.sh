#!/usr/bin/env bash
# Builds the npm package into web/dist, and the playground into web/build/playground.
# Usage: scripts/web.sh BUILD_FOLDER
set -euo pipefail
build=$(realpath -m "$1")

cmake -S . -B "$build/wasm" --log-level=NOTICE --toolchain "$PWD/cmake/wasm32-wasi.cmake" -DAMBLE_IMPORT=OFF \
    -DAMBLE_TESTS=OFF -DAMBLE_WITH_JOLT=OFF "-DAMBLE_WERROR=${AMBLE_WERROR:-OFF}" >/dev/null
cmake --build "$build/wasm" --target amble_wasm >"$build/wasm.log" || { cat "$build/wasm.log" && false; }

cd web
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --loglevel=error
rm -rf dist build/public
npx tsc -p bindings
node build/bindings/generate.js
"$(sed -n 's/^CMAKE_C_COMPILER:[A-Z]*=//p' "$build/wasm/CMakeCache.txt")" --target=wasm32-wasi -I../include \
    -fsyntax-only src/generated/layout.c
npx tsc -p src
cp "$build/wasm/amble.wasm" ../LICENSE dist/

mkdir -p build/public
[[ ! -f $build/sets/everyday.amble ]] || cp "$build/sets/everyday.amble" build/public/
npx vite build playground --logLevel warn
echo "amble.wasm is $(gzip -9 <dist/amble.wasm | wc -c) bytes gzipped."
