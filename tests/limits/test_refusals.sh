#!/bin/bash
# Input past each limit of docs/limits.md is refused within a second of processor time, in 2 GiB.
# shellcheck source=../support/support.sh
source "$(dirname "$0")/../support/support.sh"
! on_qemu || skip "the processor time would be the emulator's"

capped() (
    ulimit -v $((2 << 20)) -t 1
    exec "$PLUMBLINE" render --threads 2 -o out.png "$@"
)
capped cube --effect lit --set size=8 2>/dev/null || skip "this build cannot start in 2 GiB"
rm out.png

# refused TEXT ARGUMENT...
refused() {
    expect 2 capped "${@:2}"
    says "$1"
    [[ ! -e out.png ]] || fail "output was left behind"
}

# scene_refused TEXT, with the scene on standard input.
scene_refused() {
    cat >scene.yaml
    refused "$1" scene.yaml
}

# repeated COUNT FORMAT: %d is the count so far.
repeated() { awk -v count="$1" -v format="$2" 'BEGIN { for (i = 0; i < count; i++) printf format, i }'; }

# patched FILE OFFSET BYTES
patched() { printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

lit='passes: [{effect: lit}]'

refused 16384 cube --effect lit --set size=16385
refused 50000000 sphere --effect lit --set objects.0.detail=1000000
scene_refused 50000000 <<<"{$lit, objects: [{shape: sphere, detail: 6000}, {shape: torus, detail: 6000}]}"
scene_refused "10000 objects" < <(echo "$lit"$'\nobjects:' && repeated 10001 '- {shape: cube}\n')
scene_refused "256 passes" < <(echo passes: && repeated 257 '- {effect: lit}\n')

scene_refused "32 deep" < <(repeated 1000000 '[')
scene_refused "1000 anchors" < <(repeated 100000 '- &a%d x\n')
scene_refused "1000 keys" < <(repeated 100000 'k%d: x\n')
scene_refused "128 KiB" < <(repeated 100000 '%%TAG !t%d! x\n')
scene_refused "500000 values" < <(repeated 1000000 '- x\n')
scene_refused "500000 values" < <(echo '- &a0 [x, x]' && for i in {1..60}; do
    echo "- &a$i [*a$((i - 1)), *a$((i - 1))]"
done)
truncate -s 3G huge.yaml
refused huge.yaml huge.yaml

# Small files whose headers promise too much.
cp "$PLUMB_CHECKOUT/tests/fuzz/files/"{art.png,depth.dds} .
patched depth.dds 12 '\x01\x40\x00\x00\x01\x40\x00\x00'
refused 16384 depth.dds --effect sprite-outline
patched art.png 16 '\x00\x00\x40\x01\x00\x00\x40\x01\x08\x06\x00\x00\x00\x8d\x56\xa8\x1f'
refused 16384 art.png --effect sprite-outline
echo '{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
       "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
       "accessors": [{"componentType": 5126, "type": "VEC3", "count": 150000003}]}' >huge.gltf
refused huge.gltf huge.gltf --effect lit
[[ $output != *memory* ]] || fail "it tried to allocate: $output"

# Shaders. `shader_refused TEXT DECLARATIONS BODY`
shader_refused() {
    printf '#version 330\nin vec2 uv;\nout vec4 c;\n%s\nvoid main() { %s }\n' "$2" "$3" >a.frag
    scene_refused "$1" <<<"{size: ${size:-4}, passes: [{fragment: a.frag}]}"
}
for i in {1..40}; do echo "#include \"$((i + 1)).glsl\"" >"$i.glsl"; done
: >41.glsl
shader_refused "32 deep" '#include "1.glsl"' 'c = vec4(1);'
shader_refused "1024" "$(repeated 2000 '#include "41.glsl"\n')" 'c = vec4(1);'
shader_refused "65536" 'float big[1000000000];' 'c = vec4(big[int(uv.x)]);'
shader_refused "32768 uniforms" 'uniform float many[60000];' 'c = vec4(many[int(uv.x)]);'
shader_refused "384 deep" '' "c = vec4(0); $(repeated 1000 'if (uv.x > 0.00%d) { c += uv.y;') $(repeated 1000 '}')"
shader_refused "million instructions" "float f0(float x) { return sin(x); } $(for i in {1..40}; do
    echo "float f$i(float x) { return f$((i - 1))(f$((i - 1))(x)); }"
done)" 'c = vec4(f40(uv.x));'
size=1024 shader_refused "4194304 steps" '' 'c = vec4(0); while (c.x < 2.0) c.x = fract(c.x + uv.x);'
truncate -s 3G a.frag
refused a.frag scene.yaml

# Inside the limits, a lack of memory is an error like any other.
refused "out of memory" cube --effect lit --set size=16384 --set format=rgba32f
scene_refused "fewer passes" < <(printf 'size: 16384\npasses:\n- {effect: lit}\n' &&
    repeated 255 '- {effect: sprite-outline, format: rgba32f}\n')
