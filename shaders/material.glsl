// What a material's printed program reads (see motes/material.h). The prelude and the programs follow this.

#if LEVEL > 0
vec4 materialNumbers(int row) { return materialRow(int(vSurfaceSettings[kNumbersRow]) + row); }

// The textures lie before the numbers, the first one last.
vec4 materialTexture(int index, vec2 uv, float frame) {
  int row = int(vSurfaceSettings[kNumbersRow]) - (index + 1) * kTextureRows;
  TextureDescriptor descriptor = TextureDescriptor(materialRow(row), materialRow(row + 1), materialRow(row + 2));
  vec4 use = materialRow(row + 3);
#ifdef VERTEX
  vec2 dx = vec2(0), dy = vec2(0);
#else
  vec2 dx = dFdx(uv), dy = dFdy(uv);
  dx.x -= round(dx.x) * use[kUsePolar];
  dy.x -= round(dy.x) * use[kUsePolar];
#endif
  vec4 texel = sampleFrames(descriptor, uv, frame, use[kUseFrames], use[kUseBlending] != 0.0, dx, dy);
  return use[kUseData] != 0.0 ? texel : unpremultiplied(texel);
}

bool runs(int low, int high) { return vShading[kProgramLow] == float(low) && vShading[kProgramHigh] == float(high); }
#endif
