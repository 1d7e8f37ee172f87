// The textures that a draw call reads. A variant defines PAGES, how many those are.

uniform sampler2D uPages[PAGES];
uniform vec4 uPageIds[2];  // Which page each of those is.

float gMostTaps = 16.0;  // A shader may lower it where its derivatives can't be trusted.

// Samplers can be indexed only by constants.
vec4 readPage(float id, vec2 at, float level) {
#if PAGES > 1
  if (id == uPageIds[0].y) return textureLod(uPages[1], at, level);
#endif
#if PAGES > 2
  if (id == uPageIds[0].z) return textureLod(uPages[2], at, level);
  if (id == uPageIds[0].w) return textureLod(uPages[3], at, level);
#endif
#if PAGES > 4
  if (id == uPageIds[1].x) return textureLod(uPages[4], at, level);
  if (id == uPageIds[1].y) return textureLod(uPages[5], at, level);
  if (id == uPageIds[1].z) return textureLod(uPages[6], at, level);
  if (id == uPageIds[1].w) return textureLod(uPages[7], at, level);
#endif
  return textureLod(uPages[0], at, level);
}
