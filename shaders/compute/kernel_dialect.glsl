// With doubles.glsl, all that differs between GLSL 4.30 and GLSL ES 3.10. The rest is written in what both take, so it
// converts no number implicitly.

#ifdef GL_ES
#if defined(GL_EXT_gpu_shader5)
#extension GL_EXT_gpu_shader5 : enable
#elif defined(GL_OES_gpu_shader5)
#extension GL_OES_gpu_shader5 : enable
#else
// The driver is then free to round otherwise than the CPU.
#define precise
#define fma(a, b, c) ((a) * (b) + (c))
#endif
precision highp float;
precision highp int;
#endif
