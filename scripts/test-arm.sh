#!/usr/bin/env bash
# Runs the tests of the search and the maths on 64-bit Arm under qemu, which is how NEON is tested.
# Usage: scripts/test-arm.sh BUILD_FOLDER
set -euo pipefail
folder=$(realpath -m "$1/arm")
root=$folder/root

# Arm's cmocka is unpacked here, with package lists of its own, so that the system gains no architecture.
# Debian's sources have it; Ubuntu keeps Arm in another archive.
fetch_cmocka() (
    mkdir -p "$folder/apt/lists/partial"
    cd "$folder/apt"
    touch status
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "APT::Sandbox::User=$(id -un)"
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::State::Status=$PWD/status" -o "Dir::Cache=$PWD")
    "${apt[@]}" update
    "${apt[@]}" download libcmocka0 libcmocka-dev
    for package in *.deb; do
        dpkg-deb --extract "$package" "$root"
    done
)

[[ -d $root ]] || fetch_cmocka
PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$root/usr/lib/aarch64-linux-gnu/pkgconfig \
    cmake -S . -B "$folder" --log-level=NOTICE --toolchain="$PWD/cmake/aarch64-linux-gnu.cmake" \
    -DAMBLE_WERROR=ON -DAMBLE_TESTS=ON -DAMBLE_IMPORT=OFF -DAMBLE_WITH_JOLT=OFF
cmake --build "$folder" --target test_search test_maths
scripts/test.sh "$folder" -R '^test_(search|maths)$'
