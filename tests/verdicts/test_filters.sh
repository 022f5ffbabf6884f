#!/usr/bin/env bash
# What llvmpipe's filter does to 8-bit texels: at their centres, and where it rounds down.
# shellcheck source=tests/support/support.sh
source "$(dirname "$0")/../support/support.sh"

cp "$PLUMB_CHECKOUT"/golden/captures/blobs.png .
cat >edge.yaml <<'END'
size: [96, 64]
images: {art: {file: sprite.png, filter: linear}}
passes: [{effect: sprite-edge}]
END
expect 0 "$PLUMBLINE" render blobs.png --effect sprite-edge --set 'size=[96, 64]' \
    --set 'background=[0, 0, 0, 0]' --set outline=false -o sprite.png
status=0
output=$("$PLUMBLINE" gpu edge.yaml --device llvmpipe -o edge.png) || status=$?
((status != 77)) || skip "$output"
says "undecided  0 pixels"
[[ $status == 0 && $output != *vouched* ]] || fail "$output"
expect 1 "$PLUMBLINE" diff edge.yaml edge.png --set outline=false --no-diagnosis

# Without SSSE3 it cuts each step, as on ARM.
expect 0 env GALLIUM_OVERRIDE_CPU_CAPS=sse2 "$PLUMBLINE" gpu \
    "$PLUMB_CHECKOUT/golden/engines/godot3-ring.yaml" --device llvmpipe
