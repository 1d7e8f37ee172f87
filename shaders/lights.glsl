// The sun, the sky and the point lights, in the camera's space.

uniform vec3 uToSun, uSun, uAmbient;
uniform int uLightCount;
uniform vec4 uLightPositions[kMaxLights];  // With the radius.
uniform vec4 uLightColors[kMaxLights];

// The GGX distribution with a cheap visibility term, for a quarter of a surface's reflectance to multiply.
float glint(vec3 normal, vec3 toEye, vec3 toLight, float roughness) {
  vec3 halfway = normalizeOr(toLight + toEye, normal);
  float squared = roughness * roughness;
  float spread = max(squared * squared, 1e-5), aligned = saturate(dot(normal, halfway));
  float lobe = aligned * aligned * (spread - 1.0) + 1.0, grazing = max(dot(toLight, halfway), 0.3);
  return spread / (lobe * lobe * grazing * grazing);
}
