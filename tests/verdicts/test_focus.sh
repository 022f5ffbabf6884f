#!/usr/bin/env bash
# A large frame gets the second pass only in part, and faults that need it are still caught.
# shellcheck source=tests/support/support.sh
source "$(dirname "$0")/../support/support.sh"

cat >turns.frag <<'END'
#version 330 core
uniform float spot, haze;
in vec2 uv;
out vec4 color;
void main()
{
    vec2 p = uv - 0.5;
    for (int i = 0; i < 40; i++)
        p = mat2(0.6, 0.8, -0.8, 0.6) * p;
    bool in_spot = ivec2(gl_FragCoord.xy) == ivec2(501, 333);
    color = vec4(0.5 + 0.6 * p, fract(gl_FragCoord.x / 8.0), 1) + vec4(haze + (in_spot ? spot : 0.0), 0, 0, 0);
}
END
cat >turns.yaml <<'END'
size: [1024, 576]
passes: [{name: turns, fragment: turns.frag, uniforms: {spot: 0, haze: 0}}]
END
# judged STATUS UNIFORMS
judged() {
    expect 0 "$PLUMBLINE" render turns.yaml --set "uniforms=$2" -o turns.png
    expect "$1" "$PLUMBLINE" diff turns.yaml turns.png --no-diagnosis
}
judged 0 '{spot: 0, haze: 0}'
says "  vouched "
judged 1 '{spot: 0.016, haze: 0}'
says "x 501..501, y 333..333"
judged 1 '{spot: 0, haze: 0.004}'
