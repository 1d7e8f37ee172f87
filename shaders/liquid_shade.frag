// Lights a liquid's surface. It is drawn twice: first to multiply what is behind, and then to add its own light.

uniform sampler2D uSurface;  // Distance and radius. The radius is 0 where there is none.
uniform sampler2D uVolume;   // Colour times thickness, and thickness.
uniform sampler2D uSceneColor;
uniform bool uAddsLight, uIsAdditive;
uniform float uClarity, uCloudiness, uHighlight, uReflection, uLighting, uRoughness;
uniform float uRefraction;  // 0 without the scene's colour.

in vec2 vScreen;
out vec4 fragment;

vec3 surfaceAt(vec2 screen) {
  vec2 surface = texelFetch(uSurface, ivec2(screen * vec2(textureSize(uSurface, 0))), 0).xy;
  return surface.y > 0.0 && screen == clamp(screen, 0.0, 1.0) ? positionAt(screen, surface.x) : vec3(0, 0, -1e9);
}

// The surface's direction along an offset on the screen. A neighbour counts less as it gets farther in depth, since it
// is then on another surface. With neither, this one is taken to face the camera.
vec3 tangentAlong(vec2 offset, vec3 here, float radius) {
  vec3 sum = 0.01 * (positionAt(vScreen + offset, -here.z) - here);
  for (float side = -1.0; side <= 1.0; side += 2.0) {
    vec3 toNeighbour = surfaceAt(vScreen + side * offset) - here;
    sum += side * toNeighbour * (1.0 - smoothstep(0.3 * radius, 1.5 * radius, abs(toNeighbour.z)));
  }
  return sum;
}

vec2 screenOf(vec3 position) {
  vec4 clip = uProjection * vec4(position, 1);
  return clip.xy / clip.w * 0.5 + 0.5;
}

// Water reflects 2%.
float shine(vec3 normal, vec3 toEye, vec3 toLight) {
  return min(0.005 * glint(normal, toEye, toLight, max(uRoughness, 0.1)), 8.0) * saturate(dot(normal, toLight));
}

void main() {
  vec2 pixel = 1.0 / vec2(textureSize(uSurface, 0));
  float radius = texelFetch(uSurface, ivec2(vScreen / pixel), 0).y;
  if (radius <= 0.0) discard;
  vec3 here = surfaceAt(vScreen);
  vec4 own = textureLod(uVolume, vScreen, 0.0);
  float cover = smoothstep(0.1, 0.3, own.a / radius);
  if (cover <= 0.0) discard;
  gl_FragDepth = depthAt(-here.z);

  // The thickness is evened out too, or each ball would show through the surface.
  vec2 spread = abs(screenOf(here + vec3(radius, radius, 0)) - vScreen);
  vec4 volume = own;
  for (int i = 0; i < 12; ++i) {
    float angle = 2.4 * float(i);
    volume += textureLod(uVolume, vScreen + spread * vec2(cos(angle), sin(angle)) * sqrt((float(i) + 0.5) / 12.0), 0.0);
  }
  vec3 color = volume.rgb / volume.a;
  float thickness = volume.a / 13.0, depths = thickness / uClarity;

  vec3 toEye = uProjection[2][3] == 0.0 ? vec3(0, 0, 1) : normalize(-here);
  // The smoothing's taps lie pixels apart on a large ball. The ripple that they leave would break a glint into specks.
  vec2 stride = max(round(0.1 * spread / pixel), 1.0) * pixel;
  vec3 across = tangentAlong(vec2(stride.x, 0), here, radius), up = tangentAlong(vec2(0, stride.y), here, radius);
  vec3 normal = normalizeOr(cross(across, up), toEye);
  if (dot(normal, toEye) < 0.0) normal = -normal;

  // Light that is scattered within it comes round to its far side.
  vec3 scattered = uAmbient + uSun * (0.5 + 0.5 * dot(normal, uToSun)), glints = uSun * shine(normal, toEye, uToSun);
  for (int i = 0; i < uLightCount; ++i) {
    vec3 offset = uLightPositions[i].xyz - here, toLight = normalizeOr(offset, normal);
    vec3 light = uLightColors[i].rgb * falloff(offset, uLightPositions[i].w);
    scattered += light * (0.5 + 0.5 * dot(normal, toLight));
    glints += light * shine(normal, toEye, toLight);
  }
  float mirrored = saturate(uReflection * (0.02 + 0.98 * pow(1.0 - saturate(dot(normal, toEye)), 3.0)));
  float clear = pow(max(1.0 - uCloudiness, 1e-30), depths);
  vec3 through = pow(clamp(color, 0.01, 1.0), vec3(depths)) * clear * (1.0 - mirrored);
  vec3 light = color * mix(vec3(1), scattered, uLighting) * (1.0 - clear) * (1.0 - mirrored) +
               (2.0 * uAmbient + 0.2 * uSun) * mirrored + glints * uHighlight;
  float hidden = uIsAdditive ? 0.0 : 1.0 - luminance(through);

  light = outputPixel(vec4(light, 1), 1.0 - hidden, uLighting, here, normal).rgb;
#ifdef FOG
  // The fog in front of it has no tint.
  through = mix(vec3(1.0 - hidden), through, leftByFog(here));
#endif
  if (uEncodeGamma) through = toSrgb(through) * (1.0 - min(light, 1.0));

  // Where the view shifts by a pixel or more, the scene's copy takes the place of what is behind.
  vec2 source = screenOf(here - vec3(normal.xy, 0) * (uRefraction * thickness / (thickness + 2.0 * radius)));
  float bent = uRefraction == 0.0 ? 0.0 : saturate(length((source - vScreen) / pixel));
  if (bent > 0.0) {
    // Only what this same liquid covers is sure to be behind it.
    if (surfaceAt(source).z < -1e8) source = vScreen;
    light += textureLod(uSceneColor, source, 0.0).rgb * through * bent;
    through *= 1.0 - bent;
  }
  fragment = uAddsLight ? vec4(light, hidden) * cover : vec4(mix(vec3(1), through, cover), 1.0 - hidden * cover);
}
