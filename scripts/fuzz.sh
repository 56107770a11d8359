#!/usr/bin/env bash
# Fuzzes parsers with libFuzzer, one after another. An input that does harm is left in BUILD_FOLDER/findings.
# Usage: scripts/fuzz.sh BUILD_FOLDER LIBFUZZER_OPTIONS [TARGET...]
# The build is clang's, with AMBLE_SANITIZE. The options end the run, as "-max_total_time=600" does.
set -euo pipefail
build=$1
read -ra options <<<"$2"
targets=("${@:3}")
((${#targets[@]})) || targets=(bvh amc gltf recipe scenario set machine snapshot replica)

# The words that a parser looks for, which a fuzzer cannot learn from a hash table.
list_words() {
    case $1 in
    bvh) cat import/bvh.c ;;
    amc) cat import/asf.c import/amc.c ;;
    gltf) cat import/gltf*.c ;;
    recipe) cat import/recipe*.c ;;
    scenario) cat cli/scenario*.c cli/pieces.c ;;
    esac | grep -Eo '"[:A-Za-z][A-Za-z_0-9-]+"' | sort -u | sed -E 'p; s/"(.*)"/"\\"\1\\": 1, "/' || echo '"AMBLE"'
}

cmake --build "$build" --target fuzz >/dev/null
for target in "${targets[@]}"; do
    corpus=$build/corpus/$target
    mkdir -p "$corpus" "$build/findings"
    list_words "$target" >"$corpus.words"
    "$build/tests/fuzz" "${options[@]}" -timeout=20 -max_len=60000 "-dict=$corpus.words" \
        "-artifact_prefix=$build/findings/$target-" "--target=$target" "$corpus" >"$corpus.log" 2>&1 ||
        { tail -n 60 "$corpus.log" && false; }
    echo "$target: $(sed -n 's/^TAKEN //p' "$corpus.log") inputs were taken, and the rest refused"
done
