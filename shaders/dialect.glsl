// All that differs between GLSL 3.30 and GLSL ES 3.00. The rest is written in what both take, so it converts no number
// implicitly, and passes at most 14 rows of varyings: ES promises 15, and may count gl_FragCoord.

#ifdef GL_ES
// Phones take lower precisions at their word, and a sampler's default would round depths to 8 bits.
precision highp float;
precision highp int;
precision highp sampler2D;
// For the game's own shading.
precision highp sampler2DArray;
precision highp sampler2DArrayShadow;
precision highp sampler2DShadow;
precision highp sampler3D;
precision highp samplerCube;
precision highp samplerCubeShadow;

// A gl::RowTable.
#define RowTable sampler2D
vec4 rowOf(RowTable table, int row) { return texelFetch(table, ivec2(row & 1023, row >> 10), 0); }
#else
#define RowTable samplerBuffer
vec4 rowOf(RowTable table, int row) { return texelFetch(table, row); }
#endif
