// How the lights of lights.glsl fall on a material's pixel.

#if LEVEL > 1

// What lighting needs of a material's pixel, in the camera's space.
struct Lit {
  vec3 albedo, normal;
  mat2x3 axes;
  PixelOutputs surface;
};

// Six pictures of the smoke, each under light from one side.
float sixWay(Lit pixel, vec3 toLight) {
  vec3 front = cross(pixel.axes[0], pixel.axes[1]);
  if (dot(front, towardsEye(vPosition)) < 0.0) front = -front;
  vec3 way = vec3(toLight * pixel.axes, -dot(toLight, front));
  return dot(way * way, mix(pixel.surface.lightNegative, pixel.surface.lightPositive, step(0.0, way)));
}

vec3 reflected(Lit pixel, vec3 toLight) {
  float facing = dot(pixel.normal, toLight);
#ifdef MESH
  float diffuse = saturate(facing);
#else
  // Smoke and dust scatter light round to their far side.
  float diffuse = 0.5 + 0.5 * facing;
#endif
  if (pixel.surface.sixWay > 0.0) diffuse = sixWay(pixel, toLight);
  if (pixel.surface.highlight <= 0.0) return pixel.albedo * diffuse;
  // A dielectric reflects 4%.
  float shine = 0.01 * glint(pixel.normal, towardsEye(vPosition), toLight, pixel.surface.roughness);
  return pixel.albedo * diffuse + pixel.surface.highlight * shine * saturate(facing);
}

vec3 lit(Lit pixel) {
  // The sky lights six-way smoke from every side.
  float sky = mix(1.0, dot(pixel.surface.lightPositive + pixel.surface.lightNegative, vec3(1.0 / 6.0)), pixel.surface.sixWay);
  vec3 sum = pixel.albedo * uAmbient * (pixel.surface.occlusion * sky) + uSun * reflected(pixel, uToSun);
  for (int i = 0; i < uLightCount; ++i) {
    vec3 offset = uLightPositions[i].xyz - vPosition;
    sum += uLightColors[i].rgb * falloff(offset, uLightPositions[i].w) *
           reflected(pixel, normalizeOr(offset, pixel.normal));
  }
  return sum;
}
#endif
