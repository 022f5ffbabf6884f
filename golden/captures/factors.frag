#version 330 core
// Products that NVIDIA's compiler multiplies out, and two that it leaves.
uniform sampler2D first, second;
uniform float one;
in vec2 uv;
out vec4 result;

void main()
{
    vec4 a = texture(first, uv), b = texture(second, uv);
#if SET == 0
    result = vec4(a.x * (b.x + 1.0), (a.y - 1.0) / b.y, mix(1.0, a.z, b.z) * a.x, mix(a.w, 1.0, b.w));
#else
    result = vec4(mix(a.x, b.x, 1.0 - a.y), a.z * (b.z * 2.0 - 1.0), a.w * (b.w + one), b.y * (a.y + 3.0));
#endif
}
