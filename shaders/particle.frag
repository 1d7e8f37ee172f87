// The colour of a sprite, ribbon or mesh, premultiplied.

#ifdef MESH
uniform int uPixels;  // Which are drawn: 0 for all, 1 for the fully opaque, 2 for the rest.
#endif

out vec4 fragment;

#if LEVEL > 0
uniform sampler2D uSceneDepth;
uniform bool uHasSceneDepth;
uniform vec4 uDepthToDistance;  // A stored depth d is (x d + y) / (z d + w) metres away.

vec2 screenPosition() { return (gl_FragCoord.xy - uViewport.xy) / uViewport.zw; }

// How many metres the scene lies behind this fragment.
float gapToScene(vec2 screen) {
  float depth = textureLod(uSceneDepth, screen, 0.0).r;
  float divisor = uDepthToDistance.z * depth + uDepthToDistance.w;
  // A far plane at infinity leaves nothing to divide by.
  return abs(divisor) < 1e-12 ? 1e9 : (uDepthToDistance.x * depth + uDepthToDistance.y) / divisor + vPosition.z;
}

float erode(float alpha, vec2 uv) {
  float height = has(kHasErosionMap) ? luminance(sampleMap(kErosionRow, uv)) : alpha;
  float softness = max(vSurfaceSettings[kErosionSoftness], 1e-4);
  return saturate((height - vErosion * (1.0 + softness)) / softness + 1.0);
}
#endif

#ifdef SNIPPET
void runSnippet(inout vec4 color, vec2 uv, float life, float age, vec4 custom, vec4 tint, vec3 position, vec3 normal);
#endif

#ifdef DISTORT
uniform sampler2D uSceneColor;

vec4 distort(float strength, float alpha, vec3 normal, vec2 uv) {
  const vec2 kStep = vec2(0.02, 0);
  vec2 push = 4.0 * vec2(sampleTexture(uv - kStep).a - sampleTexture(uv + kStep).a,
                         sampleTexture(uv + kStep.yx).a - sampleTexture(uv - kStep.yx).a);
  if (has(kHasNormalMap)) push = (sampleMap(kNormalRow, uv).xy * 2.0 - 1.0) * alpha;
  push *= strength / max(length(push), 1.0);

  vec3 shift = textureAxes(normal, uv) * push + refraction(normal) * strength * alpha;
  vec4 shifted = uProjection * vec4(vPosition - shift * vShading[kDistortion], 1);
  vec2 source = shifted.xy / shifted.w * 0.5 + 0.5;
  // Where nothing shifts, what is there stays. Nor may something in front be pulled in.
  float cover = saturate(2.0 * length((source - screenPosition()) * uViewport.zw));
  if (uHasSceneDepth && gapToScene(source) < -abs(vShading[kDistortion]) - 0.25) cover = 0.0;
  return vec4(textureLod(uSceneColor, source, 0.0).rgb, 1) * cover;
}
#endif

// An asset that can't be read must show, even on black smoke or a green leaf.
vec4 tinted(vec4 texel) {
  float brightest = max(max(texel.r, texel.g), max(texel.b, 0.05));
  return has(kIsBroken) ? vec4(brightest, 0, brightest, texel.a * vTint.a) : texel * vTint;
}

void main() {
  vec2 uv = ownUv();
#if LEVEL == 0
  vec4 color = tinted(sampleTexture(uv));
#else
  uv = uv * vec2(vSurfaceSettings[kUScale], vSurfaceSettings[kVScale]) + vSurface.xy;
  vec3 normal = normalizeOr(vNormal, vec3(0, 0, 1));
#ifdef MESH
  // Judged by the normal and not the winding, which a mirrored particle or camera reverses.
  vec3 face = cross(dFdx(vPosition), dFdy(vPosition));
  bool isBack = dot(face, normal) * dot(face, towardsEye(vPosition)) < 0.0;
  if (isBack) normal = -normal;
  skipOtherShells(isBack);
#endif

  vec4 color = sampleTexture(uv);
  float fade = erode(color.a, uv);
  if (has(kHasGradient)) color = sampleGradient(toSrgb(vec3(luminance(color.rgb))).r) * vec4(1, 1, 1, color.a);
  float textureAlpha = color.a;
  color = tinted(color);
#ifdef SNIPPET
  runSnippet(color, uv, vSurface.z, vSurface.w, vCustom, vTint, vPosition * uViewRotation + uEye,
             normal * uViewRotation);
#endif
  if (uHasSceneDepth && vSurfaceSettings[kSoftDistance] > 0.0)
    fade *= smoothstep(0.0, vSurfaceSettings[kSoftDistance], gapToScene(screenPosition()));
  color.a *= fade;
#if LEVEL > 1
  if (vShading[kLighting] > 0.0) color.rgb = mix(color.rgb, lit(color.rgb, normal, uv), vShading[kLighting]);
#endif
#endif

#ifdef DISTORT
  fragment = distort(saturate(vTint.a) * fade, textureAlpha, normal, uv);
#elif LEVEL > 0
  fragment = outputPixel(color, vAdditive, vShading[kLighting], vPosition, normal);
#else
  fragment = outputPixel(color, vAdditive, 0.0, vec3(0), vec3(0));
#endif

#ifdef MESH
  if (isBack && has(kOneSided)) discard;
  if (isInOtherShell(isBack, 0.0)) discard;
  if (uPixels == (fragment.a < 0.999 ? 1 : 2)) discard;
#endif
  if (uDebugColor != vec4(0)) fragment = uDebugColor;
}
