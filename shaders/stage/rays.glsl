// What the backdrop and the figure share. Both are traced for each pixel, and write depth.

const int kMaxLights = 16;

uniform mat3 uViewRotation;
uniform vec3 uEye;
uniform mat4 uProjection;
uniform vec3 uDepthMapping;  // From clip depth to stored depth, as a scale and an offset; and the farthest one.
uniform float uGroundHeight;
uniform bool uEncodeGamma;
uniform int uLightCount;
uniform vec4 uLightPositions[kMaxLights], uLightColors[kMaxLights];

in vec2 vScreen;
out vec4 fragment;

vec4 encoded(vec3 color) {
  return vec4(uEncodeGamma ? toSrgb(color) + (hash(vec3(gl_FragCoord.xy, 0)) - 0.5) / 255.0 : color, 1);
}

bool isOrthographic() { return uProjection[2][3] == 0.0; }

void castRay(out vec3 origin, out vec3 ray) {
  vec2 clip = vScreen * 2.0 - 1.0, scale = vec2(uProjection[0][0], uProjection[1][1]);
  origin = isOrthographic() ? uEye + vec3((clip - uProjection[3].xy) / scale, 0) * uViewRotation : uEye;
  ray = normalize(isOrthographic() ? vec3(0, 0, -1) : vec3((clip + uProjection[2].xy) / scale, -1)) * uViewRotation;
}

vec3 pointLights(vec3 position, vec3 normal) {
  vec3 sum = vec3(0);
  for (int i = 0; i < uLightCount; ++i) {
    vec3 offset = uLightPositions[i].xyz - position;
    float facing = 0.25 + 0.75 * saturate(dot(normal, normalizeOr(offset, normal)));
    sum += uLightColors[i].rgb * falloff(offset, uLightPositions[i].w) * facing;
  }
  return sum;
}

float storedDepth(vec3 position) {
  vec4 clip = uProjection * vec4(uViewRotation * (position - uEye), 1);
  return saturate(clip.z / clip.w * uDepthMapping.x + uDepthMapping.y);
}
