#!/usr/bin/env bash
# Plays the tour: in a window where there is a display, otherwise to a picture and a GLB.
# Usage: scripts/demo.sh BUILD_FOLDER, with AMBLE_DATA set.
set -euo pipefail
build=$1

how_to_get_takes() {
    cat <<END

The demo plays the everyday set, which is baked from public motion capture under $AMBLE_DATA.
To download what is missing there, with its credits, and then play:

    make everyday demo

If you keep the takes in another folder: make demo AMBLE_DATA=FOLDER
END
}

if [[ ! -d $AMBLE_DATA/o3de ]]; then
    how_to_get_takes
    exit 0
fi
if ! cmake --build "$build" --target set_everyday; then
    how_to_get_takes
    exit 1
fi

tour=(scenarios/tour.json --set "$build/sets/everyday.amble")
if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} || $(uname) == Darwin ]]; then
    "$build/amble" view "${tour[@]}" && exit 0
    echo "The window failed, so the tour is played to files."
else
    echo "There is no display, so the tour is played to files."
fi
folder=$(cd "$build" && pwd)
"$build/amble" run "${tour[@]}" --picture "$folder/tour.png" --glb "$folder/tour.glb"
echo "Picture:   $folder/tour.png"
echo "Animation: $folder/tour.glb"
