#version 330 core
// Floats from 1/8 to 2, with every bit in use.
uniform int seed;
out vec4 result;

void main()
{
    uvec4 bits = uint(int(gl_FragCoord.x) * 4 + int(gl_FragCoord.y) * 1024 + seed) + uvec4(0, 1, 2, 3);
    for (int i = 0; i < 3; i++)
        bits = (bits ^ bits >> 15) * 0x9e3779b1u;
    result = uintBitsToFloat(bits >> 7 | 0x3e000000u);
}
