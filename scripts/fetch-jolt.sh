#!/usr/bin/env bash
# Puts conda-forge's Jolt Physics in a folder. If it cannot, it prints why as the end of a sentence, and fails.
# Usage: scripts/fetch-jolt.sh FOLDER
set -euo pipefail
folder=$1
package=jolt-physics=5.5.0
patience=180 # seconds

give_up() {
    echo "$1"
    exit 1
}

[[ ! -d $folder/lib/cmake/Jolt ]] || exit 0
if [[ $(uname -sm) != "Linux x86_64" ]] || ! grep -qw avx2 /proc/cpuinfo; then
    give_up "its package needs x86-64 Linux with AVX2"
fi
[[ -z ${AMBLE_NO_INSTALL:-} ]] || give_up "AMBLE_NO_INSTALL is set"
installer=$(type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | head -n 1) || true
[[ -n $installer ]] || give_up "there is no micromamba, mamba or conda to fetch it with"

# The log stands for a failure, so that a machine with no network waits once and not at every build.
log=$folder.log
failed="its download failed (see $log, and delete that to try again)"
[[ ! -e $log ]] || give_up "$failed"

# Without its dependencies, it runs on the system's C++ library, as the rest of the program does.
echo "Fetching $package from conda-forge with ${installer##*/} (AMBLE_NO_INSTALL=1 prevents this)" >&2
if ! timeout $patience "$installer" create --yes --quiet --prefix "$folder" --override-channels \
    --channel conda-forge --no-deps $package >"$log" 2>&1 </dev/null; then
    rm -rf "$folder"
    give_up "$failed"
fi
rm "$log"
