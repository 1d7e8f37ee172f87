// What a material's printed program reads (see motes/material.h). The prelude and the programs follow this.

vec4 materialRow(int row) { return rowAt(int(vMode.x) + row); }
bool has(int flag) { return (int(materialRow(kModeRow)[kFlags]) & flag) != 0; }
int numbersRow() { return int(materialRow(kSurfaceRow)[kNumbersRow]); }
vec4 materialNumbers(int row) { return materialRow(numbersRow() + row); }

bool runs(int low, int high) {
  vec4 shading = materialRow(kShadingRow);
  return int(shading[kProgramLow]) == low && int(shading[kProgramHigh]) == high;
}

TextureDescriptor descriptorAt(int row) { return TextureDescriptor(materialRow(row), materialRow(row + 1), materialRow(row + 2)); }

// A page holds colour sRGB-encoded, and then premultiplied.
vec4 decoded(vec4 texel) { return vec4(fromSrgb(unpremultiplied(texel).rgb), texel.a); }

// The textures lie before the numbers, the first one last.
vec4 readTexture(int index, vec2 uv, float frame, vec2 dx, vec2 dy) {
  int row = numbersRow() - (index + 1) * kTextureRows;
  vec4 use = materialRow(row + 3);
  vec2 polar = vec2(use[kUsePolar], 0.0);
  vec4 texel = sampleFrames(descriptorAt(row), uv, frame, use[kUseFrames], use[kUseBlending] != 0.0, dx - round(dx) * polar,
                            dy - round(dy) * polar);
  return use[kUseData] != 0.0 ? texel : decoded(texel);
}

vec4 materialTextureInVertex(int index, vec2 uv, float frame) { return readTexture(index, uv, frame, vec2(0.0), vec2(0.0)); }
vec4 materialTextureInPixel(int index, vec2 uv, float frame) { return readTexture(index, uv, frame, dFdx(uv), dFdy(uv)); }
