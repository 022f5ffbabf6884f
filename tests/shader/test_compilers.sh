#!/usr/bin/env bash
# What compilers do by default. Each shader has a pixel that a driver, or a legal run, draws otherwise
# than the picture, and that the bounds must hold.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"

# shader PRECISION BODY: 8 x 8 pixels of the float r. x and y count them, and on is 1 from x = 4.
shader() {
    printf '#version 300 es\nprecision %s float;\nuniform float one;\nout vec4 color;\nvoid main() {
        float x = floor(gl_FragCoord.x), y = floor(gl_FragCoord.y), on = step(4.0, x), r;
        %s\ncolor = vec4(r, x * one, y, 1); }\n' "$1" "$2" >a.frag
}
echo '{size: 8, passes: [{fragment: a.frag, format: rgba32f, uniforms: {one: 1}}]}' >a.yaml

# red_at X Y OPTION...: the picture's value.
red_at() {
    "$PLUMBLINE" render a.yaml -o a.raw "${@:3}"
    od -An -tf4 -j $((16 * (8 * $2 + $1))) -N4 a.raw | tr -d ' '
}

inside() {
    local status=0
    output=$("$PLUMBLINE" "$@" --no-diagnosis 2>&1) || status=$?
    ((status == 0 || status == 3)) || fail "status $status for $(cat a.frag)"$'\n'"$output"
}

drivers=()
shader highp 'r = x;'
for api in gl vulkan; do
    if "$PLUMBLINE" gpu a.yaml --api $api &>/dev/null; then drivers+=("$api"); fi
done

# varies PRECISION BODY X Y PICTURE OTHER: some legal run has OTHER there.
varies() {
    local run seen=" " api
    shader "$1" "$2"
    [[ $(red_at "$3" "$4") == "$5" ]] || fail "the picture has $(red_at "$3" "$4"), not $5, for $2"
    for run in {1..24}; do
        seen+="$(red_at "$3" "$4" --legal-run "$run") "
        "$PLUMBLINE" render a.yaml -o run.exr --legal-run "$run"
        inside diff a.yaml run.exr
    done
    [[ $seen == *" $6 "* ]] || fail "no legal run has $6 for $2, only$seen"
    for api in "${drivers[@]}"; do inside gpu a.yaml --api "$api"; done
}

varies highp 'r = float(1.0 - on + 1e-9 > 0.0);' 6 0 1 0
varies highp 'r = float(1.0 - one + 1e-9 > 0.0);' 6 0 1 0
varies highp 'r = float(on - 1.0 < 1e-9);' 6 0 1 0
varies highp 'r = float(exp2(x * 20.0) * 1e-25 * 1e-25 > 0.0);' 6 0 1 0
varies highp 'r = ceil(intBitsToFloat(int(x) + 5));' 1 0 1 0
varies mediump 'float small = (x + 1.0) / 4096.0; r = float(small * small > 0.0);' 0 0 1 0
varies mediump 'r = float(mix(8192.0, x, on) == x);' 5 0 1 0
varies mediump 'r = float(int(x) * 8192 > 0);' 5 0 1 0
varies highp 'r = 1.0; if (x < 3.0) r = dFdx(x);' 2 0 1 0
varies highp 'if (x > 4.0) discard; r = dFdx(x);' 4 0 1 0
inside diff a.yaml run.exr
says "a.frag:7: a derivative"

# Each mediump shift is on 16 bits, or not, by itself. The capture has one of each.
counts='int n = 16 + int(y) / 4, a = 1 + int(x), b = 9 + int(x);'
shader highp "$counts r = float(a >> (n - 16)) - float(b >> n);"
"$PLUMBLINE" render a.yaml -o run.exr
shader highp "$counts r = float(a >> n) - float(b >> n);"
inside diff a.yaml run.exr

# What stays decided.
decided() {
    shader highp "$1"
    [[ $(red_at 1 0) == "$2" ]] || fail "the picture has $(red_at 1 0), not $2, for $1"
    "$PLUMBLINE" render a.yaml -o a.exr
    expect 0 "$PLUMBLINE" diff a.yaml a.exr --json
    jq -e '.undecided == 0' <<<"$output" >/dev/null || fail "undecided: $1"
    for api in "${drivers[@]}"; do expect 0 "$PLUMBLINE" gpu a.yaml --api "$api"; done
}
decided 'r = float(x + y * 0.25 - x - y * 0.25 == 0.0);' 1
decided 'r = 0.0; if (x < 4.0) r = dFdx(3.0 * x);' 3
decided 'r = pow(x - 4.0, 1.0);' -3
decided 'r = pow(x - 4.0, 2.0);' 9
expect 0 "$PLUMBLINE" diff a.yaml a.exr
says "a.frag:7: the base of pow may be negative"
expect 3 "$PLUMBLINE" diff a.yaml a.exr --profile minimum

# Most drivers multiply these out, and some do not. No driver does so for a uniform. NVIDIA's tanh
# of NaN is NaN.
for body in 'r = tanh(inversesqrt(x - 4.0));:-1' 'r = pow(x - 4.0, 0.0);:1' 'r = pow(x - 4.0, 3.0);:-27' 'r = pow(x - 4.0, 4.0);:81' \
    'r = pow(vec2(x - 4.0, y), vec2(2)).x;:9' 'r = pow(x - 4.0, one + one);:nan'; do
    shader highp "${body%:*}"
    [[ $(red_at 1 0) == "${body#*:}" ]] || fail "the picture has $(red_at 1 0) for $body"
    "$PLUMBLINE" render a.yaml -o a.exr
    expect 3 "$PLUMBLINE" diff a.yaml a.exr
done

# `precise` turns the regrouping off, and HLSL's discard leaves derivatives defined.
printf '#version 450\nout vec4 color;\nvoid main() { precise float r = 1.0 - step(4.0, gl_FragCoord.x) + 1e-9;
    color = vec4(r > 0.0, gl_FragCoord.xy / 8.0, 1); }' >precise.frag
printf 'float4 main(float4 at : SV_Position) : SV_Target { clip(5 - at.x); if (at.y > 5) discard;
    return float4(ddx(at.x), at.xy / 8, 1); }' >clip.hlsl
for file in precise.frag clip.hlsl; do
    echo "{size: 8, passes: [{fragment: $file}]}" >b.yaml
    "$PLUMBLINE" render b.yaml -o b.png
    expect 0 "$PLUMBLINE" diff b.yaml b.png --json
    jq -e '.undecided == 0 and .undefined == []' <<<"$output" >/dev/null || fail "$file: $output"
done
((${#drivers[@]})) || skip "no driver, so only legal runs were judged"
