// Reading a material's textures from the atlas.

uniform sampler2DArray uAtlas;
uniform float uAtlasSide;

bool has(int flag) { return (int(vMode.y) & flag) != 0; }
vec4 materialRow(int row) { return texelFetch(uMaterials, int(vMode.x) + row); }

// The hardware would wrap and clamp to the whole page, so both are done here, as is the choice of mip.
vec4 sampleRegion(vec4 region, vec4 sheet, vec2 uv) {
  vec2 texels = region.zw * uAtlasSide;
  vec2 dx = dFdx(uv) * texels, dy = dFdy(uv) * texels;
  float mip = clamp(0.5 * log2(max(max(dot(dx, dx), dot(dy, dy)), 1e-8)), 0.0, sheet[kCoarsestMip]);
  vec2 at = (has(kRepeats) ? fract(uv) : uv) * texels;
  if (has(kPixelated)) at = floor(at) + 0.5;
  vec2 margin = min(vec2(0.5 * exp2(ceil(mip))), 0.5 * texels);
  return textureLod(uAtlas, vec3(region.xy + clamp(at, margin, texels - margin) / uAtlasSide, sheet[kLayer]), mip);
}

vec4 sampleFrame(float frame, vec2 uv) {
  int index = int(frame) % int(vMode.z), columns = int(vSheet[kColumns]);
  vec2 size = vRegion.zw / vec2(vSheet[kColumns], vSheet[kRows]);
  return sampleRegion(vec4(vRegion.xy + size * vec2(index % columns, index / columns), size), vSheet, uv);
}

// The material's texture at the particle's frame, in linear light and not premultiplied.
vec4 sampleTexture(vec2 uv) {
#if LEVEL > 0
  float frame = max(vMode.w, 0.0);
  vec4 texel = sampleFrame(frame, uv);
  if (has(kBlendsFrames)) texel = mix(texel, sampleFrame(frame + 1.0, uv), fract(frame));
#else
  vec4 texel = sampleRegion(vRegion, vSheet, uv);
#endif
  return vec4(texel.rgb / max(texel.a, 1e-5), texel.a);
}

vec3 sampleMap(int row, vec2 uv) { return sampleRegion(materialRow(row), materialRow(row + 1), uv).rgb; }

vec4 sampleGradient(float fraction) {
  float at = saturate(fraction) * float(kGradientRows - 1);
  int row = min(int(at), kGradientRows - 2);
  return mix(materialRow(kGradientRow + row), materialRow(kGradientRow + row + 1), at - float(row));
}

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
