#!/usr/bin/env bash
# Each language on real drivers, and SPIR-V that an optimiser has been through.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"
scenes=$PLUMB_CHECKOUT/tests/shader/scenes

# spirv-opt turns variables into phis and inlines calls. With integers the picture cannot change.
cat >loops.frag <<'END'
#version 450
layout(location = 0) out vec4 result;
int walk(int n, int limit)
{
    int a = 1, b = 2;
    for (int i = 0; i < limit; i++) {
        if (n == 1) return a;
        if (n > 90 && i > 3) break;
        int swapped = a;
        a = b + i;
        b = swapped;
        n = (n & 1) == 0 ? n / 2 : 3 * n + 1;
    }
    return b;
}
void main()
{
    ivec2 p = ivec2(gl_FragCoord.xy);
    if (p.x == p.y) discard;
    result = vec4(walk(p.x + 1, p.y), walk(p.y + 1, 12), 0, 256) / 256.0;
}
END
glslangValidator -V --quiet loops.frag -o plain.spv
spirv-opt -O plain.spv -o optimised.spv
for file in loops.frag plain.spv optimised.spv; do
    echo "{size: [40, 24], passes: [{fragment: $file}]}" >loops.yaml
    expect 0 "$PLUMBLINE" render loops.yaml -o "$file.png"
    cmp "$file.png" loops.frag.png
done

echo '#version 150
layout(origin_upper_left) in vec4 gl_FragCoord;
out vec4 c; void main() { c = vec4(gl_FragCoord.xy / 8.0, 0.0, 1.0); }' >top.frag
echo '{size: [8, 8], passes: [{fragment: top.frag}]}' >top.yaml

# Drivers differ on a negative operand of %, and none is wrong.
echo '#version 450
out vec4 c; void main() { int x = int(gl_FragCoord.x) - 32; c = vec4(x % 7, abs(x % 5), x % 7 - (x + 9) % 7, 9 % (x - 32)); }' >rest.frag
echo '{size: [64, 2], passes: [{fragment: rest.frag, format: rgba32f}]}' >rest.yaml

for driver in "${software_drivers[@]}"; do
    options=(--api "${driver%:*}" --device "${driver#*:}")
    "$PLUMBLINE" gpu loops.yaml "${options[@]}" >/dev/null || { (($? == 77)) && skip "no $driver"; }
    expect 0 "$PLUMBLINE" gpu loops.yaml "${options[@]}"
    for origin in top bottom; do expect 0 "$PLUMBLINE" gpu top.yaml --set origin=$origin "${options[@]}"; done
    expect 3 "$PLUMBLINE" gpu rest.yaml "${options[@]}"
    cp "$scenes"/precision.* .
    if on_qemu && [[ $driver == vulkan:* ]]; then
        sed -i 's/unpackHalf2x16(packHalf2x16(a.xy)).xyxy/a/' precision.frag
    fi
    # No pixel is outside, but the last row is undefined, and the rest must be nearly all decided.
    expect 3 "$PLUMBLINE" gpu precision.yaml "${options[@]}" --json
    jq -e '.undecided_frame < 0.06' <<<"$output" >/dev/null
    for pass in d3d9 deep old; do
        # An earlier pass gathers on texel borders, which may leave that one inconclusive.
        output=$("$PLUMBLINE" gpu "$scenes/features.yaml" --pass $pass "${options[@]}" --json) || (($? == 3))
        jq -e --arg pass $pass '(.passes // [.])[] | select(.pass == $pass).verdict == "pass"' <<<"$output"
    done
done
! on_qemu || skip "all passed but unpackHalf2x16 on Vulkan, for which ARM's lavapipe 22.3 aborts in LLVM"
