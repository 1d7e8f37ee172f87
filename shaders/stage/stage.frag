// The backdrop, the ground and the figure, traced for each pixel. It writes depth.

const int kMaxLights = 16;

uniform mat3 uViewRotation;
uniform vec3 uEye;
uniform mat4 uProjection;
uniform vec3 uDepthMapping;  // From clip depth to stored depth, as a scale and an offset; and the farthest one.
uniform vec3 uZenith, uHorizon, uFloor, uLines;
uniform sampler2D uImage;
uniform vec2 uImageScale;  // Zero with no image.
uniform bool uGround, uFigure;
uniform float uGroundHeight;
uniform float uReach;  // Metres over which the ground fades out.
uniform vec3 uToSun;
uniform int uLightCount;
uniform vec4 uLightPlaces[kMaxLights], uLightColors[kMaxLights];

in vec2 vScreen;
out vec4 fragment;

const vec3 kFigurePlace = vec3(-1.5, 0, -0.5);

vec3 pointLights(vec3 place, vec3 normal) {
  vec3 sum = vec3(0);
  for (int i = 0; i < uLightCount; ++i) {
    vec3 offset = uLightPlaces[i].xyz - place;
    float facing = 0.25 + 0.75 * saturate(dot(normal, normalizeOr(offset, normal)));
    sum += uLightColors[i].rgb * falloff(offset, uLightPlaces[i].w) * facing;
  }
  return sum;
}

// Lines a pixel wide that fade before they crowd.
float grid(vec2 place) {
  vec2 pixel = max(fwidth(place), 1e-6);
  vec2 lines = clamp(1.0 - abs(fract(place + 0.5) - 0.5) / pixel, 0.0, 1.0) * (1.0 - smoothstep(0.03, 0.3, pixel));
  return max(lines.x, lines.y);
}

float limb(vec3 place, vec3 from, vec3 to, float fromRadius, float toRadius) {
  float along = saturate(dot(place - from, to - from) / dot(to - from, to - from));
  return distance(place, mix(from, to, along)) - mix(fromRadius, toRadius, along);
}

float melt(float a, float b) {
  float overlap = max(0.05 - abs(a - b), 0.0);
  return min(a, b) - overlap * overlap * 5.0;
}

float distanceToFigure(vec3 place) {
  place.x = abs(place.x);
  float body = limb(place, vec3(0.04, 0.98, 0), vec3(0.07, 1.38, 0), 0.11, 0.12);
  body = melt(body, limb(place, vec3(0, 1.65, 0.01), vec3(0, 1.70, 0), 0.085, 0.1));
  body = melt(body, limb(place, vec3(0.2, 1.42, 0), vec3(0.29, 0.82, 0.03), 0.058, 0.036));
  return melt(body, limb(place, vec3(0.09, 0.92, 0), vec3(0.13, 0.05, 0), 0.085, 0.05));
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

float storedDepth(vec3 place) {
  vec4 clip = uProjection * vec4(uViewRotation * (place - uEye), 1);
  return saturate(clip.z / clip.w * uDepthMapping.x + uDepthMapping.y);
}

void main() {
  bool isOrthographic = uProjection[2][3] == 0.0;
  vec2 clip = vScreen * 2.0 - 1.0, scale = vec2(uProjection[0][0], uProjection[1][1]);
  vec3 origin = isOrthographic ? uEye + vec3((clip - uProjection[3].xy) / scale, 0) * uViewRotation : uEye;
  vec3 ray = normalize(isOrthographic ? vec3(0, 0, -1) : vec3((clip + uProjection[2].xy) / scale, -1)) * uViewRotation;

  vec3 color = mix(uHorizon, uZenith, smoothstep(0.0, 0.55, isOrthographic ? 0.3 : ray.y));
  if (uImageScale.x > 0.0) color = texture(uImage, (vec2(vScreen.x, 1.0 - vScreen.y) - 0.5) * uImageScale + 0.5).rgb;
  float depth = uDepthMapping.z;

  float height = origin.y - uGroundHeight;
  float toGround = abs(ray.y) > 1e-4 ? -height / ray.y : -1.0;
  vec3 place = origin + ray * toGround;
  float lines = max(0.45 * grid(place.xz), grid(place.xz / 10.0));
  bool groundHides = false;
  if (uGround && toGround > 0.0) {
    float solid = 1.0 - smoothstep(0.15, 1.0, length(place.xz - uEye.xz) / uReach);
    vec3 ground = mix(uFloor, uLines, lines) + (0.06 + 0.06 * lines) * pointLights(place, vec3(0, 1, 0));
    color = height > 0.0 ? mix(color, ground, solid) : mix(color, uLines, 0.5 * lines * solid);
    groundHides = height > 0.0 && solid > 0.0;
    // A little low, so that a decal at the very height of the ground shows.
    if (groundHides) depth = storedDepth(place + ray * ((0.002 + 0.0005 * toGround) / -ray.y));
  }

  if (uFigure) {
    vec3 feet = kFigurePlace + vec3(0, uGroundHeight, 0);
    float toFigure = traceFigure(origin - feet, ray);
    if (toFigure > 0.0 && !(groundHides && toGround < toFigure)) {
      vec3 hit = origin + ray * toFigure;
      const vec2 kTilt = vec2(0.003, -0.003);
      vec3 normal = normalize(kTilt.xyy * distanceToFigure(hit - feet + kTilt.xyy) +
                              kTilt.yyx * distanceToFigure(hit - feet + kTilt.yyx) +
                              kTilt.yxy * distanceToFigure(hit - feet + kTilt.yxy) +
                              kTilt.xxx * distanceToFigure(hit - feet + kTilt.xxx));
      color = vec3(0.13, 0.14, 0.16) * (0.3 + 0.7 * saturate(dot(normal, uToSun)) + pointLights(hit, normal));
      depth = storedDepth(hit);
    }
  }

  fragment = vec4(color, 1);
  gl_FragDepth = depth;
}
