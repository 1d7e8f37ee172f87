// The camera, the lights and the output, for all that the stage draws.

const int kMaxLights = 16;

uniform mat3 uViewRotation;
uniform vec3 uEye;
uniform mat4 uProjection;
uniform vec3 uDepthMapping;  // From clip depth to stored depth, as a scale and an offset; and the farthest one.
uniform float uGroundHeight;
uniform bool uEncodeGamma;
uniform int uLightCount;
uniform vec4 uLightPositions[kMaxLights], uLightColors[kMaxLights];

out vec4 fragment;

vec4 encoded(vec3 color) {
  return vec4(uEncodeGamma ? toSrgb(color) + (hash(vec3(gl_FragCoord.xy, 0)) - 0.5) / 255.0 : color, 1);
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
