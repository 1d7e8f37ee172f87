// The sun, the sky and the draw list's point lights.

#if LEVEL > 1

uniform vec3 uToSun, uSun, uAmbient;
uniform int uLightCount;
uniform vec4 uLightPositions[kMaxLights];  // With the radius.
uniform vec4 uLightColors[kMaxLights];

// The directions in which a texture's right and its top lie on the surface.
mat2x3 textureAxes(vec3 normal, vec2 uv) {
  vec3 dx = dFdx(vPosition), dy = dFdy(vPosition);
  vec2 du = dFdx(uv), dv = dFdy(uv);
  float side = du.x * dv.y - du.y * dv.x < 0.0 ? -1.0 : 1.0;
  vec3 right = (dx * dv.y - dy * du.y) * side, up = (dx * dv.x - dy * du.x) * side;
  return mat2x3(normalizeOr(right - normal * dot(right, normal), vec3(0)),
                normalizeOr(up - normal * dot(up, normal), vec3(0)));
}

vec3 reflected(vec3 albedo, vec3 normal, vec3 toLight, float roughness) {
  float facing = dot(normal, toLight);
#ifdef MESH
  // The GGX distribution, with a cheap visibility term and a dielectric's 4% reflectance.
  vec3 halfway = normalizeOr(toLight + towardsEye(vPosition), normal);
  float squared = roughness * roughness;
  float spread = max(squared * squared, 1e-5), aligned = saturate(dot(normal, halfway));
  float lobe = aligned * aligned * (spread - 1.0) + 1.0, grazing = max(dot(toLight, halfway), 0.3);
  return (albedo + 0.01 * spread / (lobe * lobe * grazing * grazing)) * saturate(facing);
#else
  // Smoke and dust scatter light round to their far side.
  return albedo * (0.5 + 0.5 * facing);
#endif
}

vec3 lit(vec3 albedo, vec3 normal, vec2 uv) {
  float roughness = vShading[kRoughness], occlusion = 1.0;
  if (has(kHasNormalMap)) {
    vec3 bump = sampleMap(kNormalRow, uv) * 2.0 - 1.0;
    normal = normalizeOr(textureAxes(normal, uv) * bump.xy + normal * bump.z, normal);
  }
#ifdef MESH
  if (has(kHasRoughnessMap)) roughness *= sampleMap(kRoughnessRow, uv).g;
  if (has(kHasOcclusionMap)) occlusion = sampleMap(kOcclusionRow, uv).r;
#endif
  vec3 sum = albedo * uAmbient * occlusion + uSun * reflected(albedo, normal, uToSun, roughness);
  for (int i = 0; i < uLightCount; ++i) {
    vec3 offset = uLightPositions[i].xyz - vPosition;
    sum += uLightColors[i].rgb * falloff(offset, uLightPositions[i].w) *
           reflected(albedo, normal, normalizeOr(offset, normal), roughness);
  }
  return sum;
}
#endif
