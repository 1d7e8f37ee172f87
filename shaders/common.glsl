// What every shader may use. It is written in what Godot's shading language takes too.

vec3 toSrgb(vec3 linear) {
  linear = max(linear, 0.0);
  return mix(linear * 12.92, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}

vec3 fromSrgb(vec3 encoded) {
  encoded = max(encoded, 0.0);
  return mix(encoded / 12.92, pow((encoded + 0.055) / 1.055, vec3(2.4)), step(0.04045, encoded));
}

float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }
float saturate(float value) { return clamp(value, 0.0, 1.0); }

vec3 normalizeOr(vec3 vector, vec3 fallback) {
  float squared = dot(vector, vector);
  return squared > 1e-24 ? vector * inversesqrt(squared) : fallback;
}

// For a position in the camera's space.
vec3 towardsEyeFrom(vec3 position, bool isOrthographic) {
  return isOrthographic ? vec3(0.0, 0.0, 1.0) : normalizeOr(-position, vec3(0.0, 0.0, 1.0));
}

float hash(vec3 position) {
  uvec3 bits = uvec3(ivec3(position)) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
  uint mixed = bits.x ^ bits.y ^ bits.z;
  mixed = (mixed ^ (mixed >> 15u)) * 0x2c1b3c6du;
  mixed = (mixed ^ (mixed >> 13u)) * 0x297a2d39u;
  return float(mixed >> 8u) / 16777216.0;
}

// How much of a point light is left at an offset from it.
float falloff(vec3 offset, float radius) {
  float left = saturate(1.0 - dot(offset, offset) / (radius * radius));
  return left * left;
}

// The GGX distribution with a cheap visibility term, for a quarter of a surface's reflectance to multiply.
float glint(vec3 normal, vec3 toEye, vec3 toLight, float roughness) {
  vec3 halfway = normalizeOr(toLight + toEye, normal);
  float squared = roughness * roughness;
  float spread = max(squared * squared, 1e-5), aligned = saturate(dot(normal, halfway));
  float lobe = aligned * aligned * (spread - 1.0) + 1.0, grazing = max(dot(toLight, halfway), 0.3);
  return spread / (lobe * lobe * grazing * grazing);
}
