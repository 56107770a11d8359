#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that some jobs need and this machine lacks.
# Usage: scripts/install.sh GROUP...
set -euo pipefail

# "a|b" is met by either, and installs a. "a:c" is also met by a command c from anywhere.
packages_of() {
    case $1 in
    build) echo "gcc:cc g++:c++ libc6-dev cmake:cmake pkg-config:pkg-config libjansson-dev libmeshoptimizer-dev
                 libcurl4-openssl-dev|libcurl4-gnutls-dev ca-certificates libassimp-dev libsdl2-dev libstb-dev
                 libwebp-dev libcmocka-dev" ;;
    draw) echo "libgl1 libegl1 libgl1-mesa-dri" ;;
    test) echo "assimp-testmodels" ;;
    lint) echo "clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck" ;;
    web) echo "cmake:cmake clang-19 lld-19 libclang-rt-19-dev-wasm32 wasi-libc nodejs:node npm:npm" ;;
    browser) echo "chromium:chromium fonts-dejavu-core" ;;
    ci) echo "make:make ninja-build:ninja clang llvm libclang-rt-dev gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
              gcc-mingw-w64-x86-64-win32 python3:python3" ;;
*) echo "$0: there is no group named $1" >&2 && return 2 ;;
    esac
}

is_met() {
    if [[ $1 == *:* ]] && command -v "${1#*:}" >/dev/null; then
        return 0
    fi
    local names=${1%:*} name
    for name in ${names//|/ }; do
        if dpkg-query -W -f '${db:Status-Status}\n' "$name" 2>/dev/null | grep -x installed >/dev/null; then
            return 0
        fi
    done
    return 1
}

missing=()
for group in "$@"; do
    packages=$(packages_of "$group")
    for package in $packages; do
        is_met "$package" || missing+=("${package%%[:|]*}")
    done
done
((${#missing[@]})) || exit 0

if [[ -n ${AMBLE_NO_INSTALL:-} ]] || ! command -v apt-get >/dev/null; then
    echo "Amble needs these, by their Debian names. Install any that you lack: ${missing[*]}"
    exit 0
fi

as_root=()
if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
        echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    as_root=(sudo)
fi
echo "Installing with apt (AMBLE_NO_INSTALL=1 prevents this): ${missing[*]}"
"${as_root[@]}" apt-get update -qq || echo "Some package lists could not be refreshed; trying those at hand."
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
