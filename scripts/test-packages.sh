#!/usr/bin/env bash
# Builds and runs a program of someone else's on Amble, in each way that docs/installing.md offers.
# Usage: scripts/test-packages.sh BUILD_FOLDER
set -euo pipefail
build=$(realpath "$1")
source=$PWD
pack=$(realpath "${AMBLE_DATA:?}/quaternius/AnimationLibrary_Godot_Standard.gltf")
scratch=$(mktemp -d -t 'amble packages.XXXXXX')
trap 'rm -rf "$scratch"' EXIT

quietly() {
    "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" && false; }
}

# Usage: build_outside WAY CMAKE_OPTION...
build_outside() {
    quietly cmake -S "$source/tests/outside" -B "$scratch/$1" "-DWAY=$1" "${@:2}"
    quietly cmake --build "$scratch/$1"
    "$scratch/$1/outside"
}

# Usage: expect_exports LIBRARY HEADER...
expect_exports() {
    local table=--extern-only
    [[ $1 != *.so ]] || table=--dynamic
    diff <(nm "$table" --defined-only -j "$1" | grep -Ev '^$|:$' | sort) \
        <(cat "${@:2}" | grep -Eo '^[a-z][a-z_0-9 ]*[ *]amble_[a-z_0-9]+\(' | grep -Eo 'amble_[a-z_0-9]+\($' |
            tr -d '(' | sort)
}

echo "-- the archive"
quietly cmake --build "$build" --target installed amalgamation
quietly cpack --config "$build/CPackConfig.cmake" -B "$scratch/archive"
prefix=$scratch/unpacked
mkdir "$prefix"
tar -xzf "$scratch"/archive/amble-*.tar.gz -C "$prefix" --strip-components=1
libraries=$(dirname "$(find "$prefix" -name libamble.a)")
for kind in a so; do
    expect_exports "$libraries/libamble.$kind" "$build/amalgamation/amble.h"
    expect_exports "$libraries/libamble_import.$kind" "$prefix"/include/amble/{import,recipe}.h
done
if grep -rlF -e "$source" -e "$build" "$libraries"/{cmake,pkgconfig} ||
    readelf -d "$prefix/bin/amble" | grep -F "$build"; then
    echo "What is installed points into the folders that it was built from." >&2
    exit 1
fi

echo "-- its program, on one of its own recipes"
(cd "$scratch" && AMBLE_DATA=${pack%/*/*} quietly "$prefix/bin/amble" bake quaternius -o pack.amble)
[[ -s $scratch/pack.amble ]]

echo "-- its headers, each alone, as C and as C++"
for header in "$prefix"/include/amble/*.h; do
    cc -std=c99 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c "$header"
    c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -x c++ "$header"
done

echo "-- find_package"
jolt=$(sed -n 's/^Jolt_DIR:[A-Z]*=\(\/.*\)/\1/p' "$build/CMakeCache.txt")
build_outside found "-DCMAKE_PREFIX_PATH=$prefix" ${jolt:+"-DJolt_DIR=$jolt"}
"$scratch/found/shared" check
"$scratch/found/reader" "$pack"
"$scratch/found/shared_reader" "$pack"
"$scratch/found/duel" "$AMBLE_DATA/mesh2motion/human-female.glb" "$scratch/pack.amble"
[[ -z $jolt ]] || "$scratch/found/on_jolt"

echo "-- pkg-config, after cmake --install"
plain=$build/installed
rm -rf "$plain"
quietly cmake --install "$build" --prefix "$plain"
libraries=$(dirname "$(find "$plain" -name libamble.a)")
PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs amble_import |
    xargs cc -o "$scratch/configured" examples/walk.c
LD_LIBRARY_PATH=$libraries "$scratch/configured" | tail -n 1

echo "-- add_subdirectory and FetchContent, with no package to be found"
bare=(-DCMAKE_FIND_ROOT_PATH=/nowhere -DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON)
build_outside subdirectory "-DFROM=$source" "${bare[@]}"
build_outside fetched "-DFROM=file://$source" "-DCOMMIT=$(git rev-parse HEAD)" "${bare[@]}"

echo "-- the amalgamation, with this processor's fused multiply-adds on offer"
cc -O2 -march=native -Wall -Wextra -Werror -DAMALGAMATED "-I$build/amalgamation" -o "$scratch/amalgamated" \
    tests/outside/main.c "$build/amalgamation/amble.c" -lm
"$scratch/amalgamated" check
clang -Wall -Wextra -Werror -fsyntax-only "$build/amalgamation/amble.c"

echo "-- MinGW"
quietly cmake -S . -B "$scratch/mingw" --toolchain cmake/mingw-w64.cmake -DCMAKE_BUILD_TYPE=None -DAMBLE_WERROR=ON \
    -DAMBLE_IMPORT=OFF -DAMBLE_TESTS=OFF -DAMBLE_WITH_JOLT=OFF
quietly cmake --build "$scratch/mingw" --target installed
x86_64-w64-mingw32-gcc -Iinclude -o "$scratch/outside.exe" tests/outside/main.c "$scratch/mingw/package/libamble.dll.a"
