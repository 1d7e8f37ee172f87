// A person, for scale.

uniform vec3 uFeet, uToSun;

float limb(vec3 position, vec3 from, vec3 to, float fromRadius, float toRadius) {
  float along = saturate(dot(position - from, to - from) / dot(to - from, to - from));
  return distance(position, mix(from, to, along)) - mix(fromRadius, toRadius, along);
}

float melt(float a, float b) {
  float overlap = max(0.05 - abs(a - b), 0.0);
  return min(a, b) - overlap * overlap * 5.0;
}

float distanceToFigure(vec3 position) {
  position.x = abs(position.x);
  float body = limb(position, vec3(0.04, 0.98, 0), vec3(0.07, 1.38, 0), 0.11, 0.12);
  body = melt(body, limb(position, vec3(0, 1.65, 0.01), vec3(0, 1.70, 0), 0.085, 0.1));
  body = melt(body, limb(position, vec3(0.2, 1.42, 0), vec3(0.29, 0.82, 0.03), 0.058, 0.036));
  return melt(body, limb(position, vec3(0.09, 0.92, 0), vec3(0.13, 0.05, 0), 0.085, 0.05));
}

// How far along the ray the figure is, or a negative number.
float traceFigure(vec3 origin, vec3 ray) {
  vec3 toMiddle = vec3(0, 0.9, 0) - origin;
  float nearest = dot(toMiddle, ray), halfChord = sqrt(max(1.0 - dot(toMiddle, toMiddle) + nearest * nearest, 0.0));
  float travelled = max(nearest - halfChord, 0.0);
  for (int i = 0; i < 48 && travelled < nearest + halfChord; ++i) {
    float gap = distanceToFigure(origin + ray * travelled);
    if (gap < 0.002) return travelled;
    travelled += gap;
  }
  return -1.0;
}

void main() {
  vec3 origin, ray;
  castRay(origin, ray);
  float travelled = traceFigure(origin - uFeet, ray);
  if (travelled <= 0.0) discard;

  const vec2 kTilt = vec2(0.003, -0.003);
  vec3 hit = origin + ray * travelled, local = hit - uFeet;
  vec3 normal = normalize(kTilt.xyy * distanceToFigure(local + kTilt.xyy) +
                          kTilt.yyx * distanceToFigure(local + kTilt.yyx) +
                          kTilt.yxy * distanceToFigure(local + kTilt.yxy) +
                          kTilt.xxx * distanceToFigure(local + kTilt.xxx));
  fragment = encoded(vec3(0.13, 0.14, 0.16) * (0.3 + 0.7 * saturate(dot(normal, uToSun)) + pointLights(hit, normal)));
  gl_FragDepth = storedDepth(hit);
}
