#!/usr/bin/env bash
# Counts the instructions in one character's step and pose, on level ground and on hills. It needs valgrind.
# Usage: scripts/instructions.sh BUILD_FOLDER [BENCH_OPTION...]
set -euo pipefail
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

# A quick bench's first two crowds are those, each of 10 characters for 270 steps.
# What comes after those may fail, since valgrind does not know every instruction that Jolt uses.
(valgrind -q --tool=callgrind --callgrind-out-file="$folder/counts" --zero-before=crowd_measure \
    --dump-after=crowd_measure "$1/amble" bench --quick "${@:2}" || true) >"$folder/log" 2>&1
[[ -f $folder/counts.2 ]] || { cat "$folder/log" && false; }
for crowd in 1:level 2:hills; do
    callgrind_annotate --inclusive=yes --threshold=100 "$folder/counts.${crowd%:*}" |
        awk -v name="${crowd#*:}" '/:throng_(step|pose) / { gsub(",", "", $1); sub(/.*:throng_/, "", $(NF - 1))
            printf "%s %s %d\n", name, $(NF - 1), $1 / 2700 }'
done
