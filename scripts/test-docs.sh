#!/usr/bin/env bash
# Compiles the C and C++ of the README and the manual, runs the whole programs among it, and follows every link.
# A fragment may use the names of tests/docs/game.h. Usage: scripts/test-docs.sh BUILD_FOLDER
set -euo pipefail
build=$(realpath "$1")
out=$build/docs
pages=(README.md docs/*.md)
warnings=(-Wall -Wextra -Werror -Wno-unused -Wno-missing-field-initializers -Iinclude)

# Usage: wrap BLOCK. Its #include lines stay outside the function.
wrap() {
    echo '#include "game.h"'
    grep '^#include' "$1" || true
    echo 'int fragment(void) {'
    sed 's/^#include.*//' "$1"
    echo 'return 0; }'
}

# Usage: anchors PAGE
anchors() {
    sed -n '/^\x60\x60\x60/,/^\x60\x60\x60/d; s/^#\+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'
}

scripts/list-blocks.sh c "$out" | while read -r block; do
    if grep -q '^int main' "$block"; then
        pkg-config --libs jansson libcurl assimp |
            xargs cc -std=c17 "${warnings[@]}" -o "$out/program" "$block" "$build"/libamble{_import,}.a -lmeshoptimizer -lm
        "$out/program" "${AMBLE_DATA:?}/mesh2motion/human-female.glb" | grep -E '^It walked 3\.[0-9] m'
    else
        wrap "$block" | cc -std=c17 "${warnings[@]}" -Itests/docs -fsyntax-only -x c -
    fi
done

jolt=$(sed -n 's/^Jolt_DIR:[A-Z]*=\(\/.*\)/\1/p' "$build/CMakeCache.txt")
if [[ -n $jolt ]]; then
    scripts/list-blocks.sh cpp "$out" | while read -r block; do
        wrap "$block" | c++ -std=c++17 "${warnings[@]}" -Itests/docs -isystem "$jolt/../../../include" -fsyntax-only -x c++ -
    done
else
    echo "SKIPPED: the C++ of the manual, because this build has no Jolt."
fi

status=0
while IFS=: read -r page link; do
    link=${link:2:-1}
    file=${link%%#*}
    target=${file:+$(dirname "$page")/$file}
    target=${target:-$page}
    if [[ ! -e $target ]] || { [[ $link == *"#"* ]] && ! grep -qxF -- "${link#*#}" <(anchors "$target"); }; then
        echo "$page: the link to $link leads nowhere." >&2
        status=1
    fi
done < <(grep -Eo '\]\([^):]+\)' "${pages[@]}")
exit $status
