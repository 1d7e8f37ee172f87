// Reading a material's textures from the atlas.

uniform sampler2DArray uAtlas;
uniform float uAtlasSide;

struct TextureWords {
  vec4 region;  // In the atlas.
  vec4 sheet;   // Its layer, its coarsest mip, and its columns and rows.
  vec4 mode;    // Whether it repeats, and whether it is pixelated.
};

// One frame of a texture. The hardware would wrap and clamp to the whole page, so both are done here, as is the choice of mip.
vec4 sampleSheet(TextureWords words, vec2 uv, int frame, vec2 dx, vec2 dy) {
  int columns = int(words.sheet.z);
  vec2 size = words.region.zw / words.sheet.zw, texels = size * uAtlasSide;
  vec2 corner = words.region.xy + size * vec2(frame % columns, frame / columns);
  dx *= texels;
  dy *= texels;
  float mip = clamp(0.5 * log2(max(max(dot(dx, dx), dot(dy, dy)), 1e-8)), 0.0, words.sheet.y);
  vec2 at = (words.mode.x != 0.0 ? fract(uv) : uv) * texels;
  if (words.mode.y != 0.0) at = floor(at) + 0.5;
  vec2 margin = min(vec2(0.5 * exp2(ceil(mip))), 0.5 * texels);
  return textureLod(uAtlas, vec3(corner + clamp(at, margin, texels - margin) / uAtlasSide, words.sheet.x), mip);
}

// A material's textures.

bool has(int flag) { return (int(vMode.y) & flag) != 0; }
vec4 materialRow(int row) { return texelFetch(uMaterials, int(vMode.x) + row); }
vec4 unpremultiplied(vec4 texel) { return vec4(texel.rgb / max(texel.a, 1e-5), texel.a); }

// A flipbook, where the fraction of `frame` is the way to the next.
vec4 sampleFrames(TextureWords words, vec2 uv, float frame, int frames, bool blends, vec2 dx, vec2 dy) {
  frame = max(frame, 0.0);
  // A loop, so that the compiled shader holds sampleSheet once.
  vec4 sum = vec4(0);
  float between = blends ? fract(frame) : 0.0;
  for (int next = 0; next <= int(between > 0.0); ++next)
    sum += sampleSheet(words, uv, (int(frame) + next) % frames, dx, dy) * (next == 0 ? 1.0 - between : between);
  return sum;
}

#ifndef VERTEX
// The material's texture at the particle's frame, in linear light and not premultiplied.
vec4 sampleTexture(vec2 uv) {
  TextureWords words = TextureWords(vTexture[0], vTexture[1], vTexture[2]);
#if LEVEL > 0
  return unpremultiplied(sampleFrames(words, uv, vMode.w, int(vMode.z), has(kBlendsFrames), dFdx(uv), dFdy(uv)));
#else
  return unpremultiplied(sampleSheet(words, uv, 0, dFdx(uv), dFdy(uv)));
#endif
}
#endif

// Smooth noise from -1 to 1, for designers' snippets.
float noise(vec3 position) {
  vec3 cell = floor(position), ease = smoothstep(0.0, 1.0, position - cell);
  float sum = 0.0;
  for (int i = 0; i < 8; ++i) {
    vec3 corner = vec3(i & 1, (i >> 1) & 1, i >> 2), weight = mix(1.0 - ease, ease, corner);
    sum += hash(cell + corner) * weight.x * weight.y * weight.z;
  }
  return 2.0 * sum - 1.0;
}

float noise(vec2 position) { return noise(vec3(position, 0)); }
