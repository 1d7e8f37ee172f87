// A material's textures.

bool has(int flag) { return (int(vMode.y) & flag) != 0; }
vec4 materialRow(int row) { return rowOf(uMaterials, int(vMode.x) + row); }

#ifndef VERTEX
// The material's texture at the particle's frame, in linear light and not premultiplied.
vec4 sampleTexture(vec2 uv) {
#ifdef DECAL
  TextureDescriptor descriptor = TextureDescriptor(materialRow(kTextureRow), materialRow(kTextureRow + 1), materialRow(kTextureRow + 2));
#else
  TextureDescriptor descriptor = TextureDescriptor(vTexture[0], vTexture[1], vTexture[2]);
#endif
#if LEVEL > 0
  return unpremultiplied(sampleFrames(descriptor, uv, vMode.w, vMode.z, has(kBlendsFrames), dFdx(uv), dFdy(uv)));
#else
  return unpremultiplied(sampleSheet(descriptor, uv, 0.0, dFdx(uv), dFdy(uv)));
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
