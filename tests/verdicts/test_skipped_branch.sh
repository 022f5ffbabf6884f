#!/usr/bin/env bash
# Two branches each ask whether one level of detail is below 2, on which GPUs may differ. The second
# must not take its answer from the first, which the second pass may have skipped.
# shellcheck source=tests/support/support.sh
source "$(dirname "$0")/../support/support.sh"

cat >twice.frag <<'END'
#version 330 core
uniform sampler2D image;
in vec2 uv;
out vec4 color;
void main()
{
    color = vec4(uv, 0, 1);
    if (uv.y < 0.1)
        color.rg = textureLod(image, uv.yx, 1.97).gb;
    if (uv.y > 0.3)
        color.rgb = textureLod(image, uv, 1.97).rgb;
}
END
cp "$PLUMB_CHECKOUT/golden/captures/blobs.png" .
cat >twice.yaml <<'END'
size: [64, 64]
images: {blobs: {file: blobs.png, filter: linear, mipmaps: true}}
passes: [{fragment: twice.frag, inputs: {image: blobs}}]
END
expect 0 "$PLUMBLINE" render twice.yaml -o twice.png
expect 0 "$PLUMBLINE" diff twice.yaml twice.png --no-diagnosis
