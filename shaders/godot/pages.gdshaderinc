// The textures that a draw call reads, for shaders/sheets.glsl.

uniform vec4 uFirstPages;  // Which page each of these is.
uniform vec4 uLastPages;
uniform sampler2D uPage0 : filter_linear_mipmap, repeat_disable;
uniform sampler2D uPage1 : filter_linear_mipmap, repeat_disable;
#if PAGES > 2
uniform sampler2D uPage2 : filter_linear_mipmap, repeat_disable;
uniform sampler2D uPage3 : filter_linear_mipmap, repeat_disable;
#endif
#if PAGES > 4
uniform sampler2D uPage4 : filter_linear_mipmap, repeat_disable;
uniform sampler2D uPage5 : filter_linear_mipmap, repeat_disable;
uniform sampler2D uPage6 : filter_linear_mipmap, repeat_disable;
uniform sampler2D uPage7 : filter_linear_mipmap, repeat_disable;
#endif

const float gMostTaps = 16.0;

vec4 readPage(float id, vec2 at, float level) {
  if (id == uFirstPages.y) return textureLod(uPage1, at, level);
#if PAGES > 2
  if (id == uFirstPages.z) return textureLod(uPage2, at, level);
  if (id == uFirstPages.w) return textureLod(uPage3, at, level);
#endif
#if PAGES > 4
  if (id == uLastPages.x) return textureLod(uPage4, at, level);
  if (id == uLastPages.y) return textureLod(uPage5, at, level);
  if (id == uLastPages.z) return textureLod(uPage6, at, level);
  if (id == uLastPages.w) return textureLod(uPage7, at, level);
#endif
  return textureLod(uPage0, at, level);
}
