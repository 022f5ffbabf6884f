#!/usr/bin/env bash
# Legal runs vouch for a right capture where the bounds are wide, and for nothing else.
# shellcheck source=tests/support/support.sh
source "$(dirname "$0")/../support/support.sh"

# The bounds of each depth are far wider than the differences that draw the lines.
cat >floor.yaml <<'END'
size: [160, 90]
depth: standard
camera: {eye: [2, 1.5, 4], target: [0, 0.6, 0]}
objects: [{shape: plane, scale: 1000}]
passes: [{effect: edges, widths: [2, 1]}]
END
expect 0 "$PLUMBLINE" render floor.yaml --profile nvidia -o right.png
expect 0 "$PLUMBLINE" diff floor.yaml right.png
says "  vouched "
expect 3 "$PLUMBLINE" check floor.yaml --on desktop

# The bounds admit this one, with its stronger shade at the horizon.
expect 0 "$PLUMBLINE" render floor.yaml --set depth_gain=4.6 -o wrong.png
expect 3 "$PLUMBLINE" diff floor.yaml wrong.png --no-diagnosis

# Scattered pixels that no run drew are too few to be a share of anything, but stop a pass.
cat >specks.frag <<'END'
#version 330 core
uniform sampler2D right;
in vec2 uv;
out vec4 color;
void main()
{
    color = texture(right, uv);
    if (ivec2(gl_FragCoord.xy) % ivec2(4, 100) == ivec2(0, 70))
        color.rgb -= 0.25;
}
END
echo '{images: {right: {file: right.png}}, passes: [{fragment: specks.frag, inputs: {right: right}}]}' >specks.yaml
expect 0 "$PLUMBLINE" render specks.yaml -o specks.png
expect 3 "$PLUMBLINE" diff floor.yaml specks.png --no-diagnosis

# own_picture STATUS EXPRESSION
own_picture() {
    printf '#version 330\nin vec2 uv;\nout vec4 color;\nvoid main() { color = vec4(vec3(%s), 1); }\n' "$2" >a.frag
    echo '{size: [48, 32], passes: [{fragment: a.frag}]}' >a.yaml
    expect 0 "$PLUMBLINE" render a.yaml -o a.png
    expect "$1" "$PLUMBLINE" diff a.yaml a.png
}
own_picture 3 'fract(sin(dot(uv, vec2(91.7, 47.3))) * 30000.0)'
own_picture 3 'max(pow(uv.x - 0.5, 1.5), 0.25) + uv.y / 2.0'
says "pow"

status=0
output=$("$PLUMBLINE" gpu floor.yaml --device llvmpipe --no-diagnosis) || status=$?
((status != 77)) || skip "$output"
((status == 0)) || fail "$output"
