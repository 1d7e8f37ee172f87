// What the backdrop and the figure share. Both are traced for each pixel, and write depth.

in vec2 vScreen;

bool isOrthographic() { return uProjection[2][3] == 0.0; }

void castRay(out vec3 origin, out vec3 ray) {
  vec2 clip = vScreen * 2.0 - 1.0, scale = vec2(uProjection[0][0], uProjection[1][1]);
  origin = isOrthographic() ? uEye + vec3((clip - uProjection[3].xy) / scale, 0) * uViewRotation : uEye;
  ray = normalize(isOrthographic() ? vec3(0, 0, -1) : vec3((clip + uProjection[2].xy) / scale, -1)) * uViewRotation;
}

float storedDepth(vec3 position) {
  vec4 clip = uProjection * vec4(uViewRotation * (position - uEye), 1);
  return saturate(clip.z / clip.w * uDepthMapping.x + uDepthMapping.y);
}
