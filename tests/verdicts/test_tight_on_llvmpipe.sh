#!/usr/bin/env bash
# A real driver passes each scene of tight/, and a small fault in one of them does not.
# shellcheck source=tests/support/support.sh
source "$(dirname "$0")/../support/support.sh"

cp "$PLUMB_CHECKOUT"/tests/verdicts/tight/* .
for scene in *.yaml; do
    status=0
    output=$("$PLUMBLINE" gpu "$scene" --device llvmpipe --no-diagnosis -o "${scene%.yaml}.png") || status=$?
    ((status != 77)) || skip "$output"
    ((status == 0)) || fail "$scene: $output"
done

# FILE OLD NEW: the driver's picture is wrong for the shader with this change.
caught() {
    sed -i "s|$2|$3|" "$1"
    expect 1 "$PLUMBLINE" diff "${1%.*}.yaml" "${1%.*}.png" --no-diagnosis
}
caught marcher.frag 'p.y + 1.0' 'p.y + 1.02'
caught rotations.frag 'i < 40' 'i < 41'
caught flood.frag 'least / 8.0' 'least / 8.2'
caught mean.frag 'weight \* uv.y' 'weight * uv.y * 0.98'
caught twice.shader 'ZTest LEqual' 'ZTest Less'
