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

// The directions in which a texture's right and its top lie on the surface.
mat2x3 textureAxes(vec3 normal, vec2 uv) {
  vec3 dx = dFdx(vPosition), dy = dFdy(vPosition);
  vec2 du = dFdx(uv), dv = dFdy(uv);
  float side = du.x * dv.y - du.y * dv.x < 0.0 ? -1.0 : 1.0;
  vec3 right = (dx * dv.y - dy * du.y) * side, up = (dx * dv.x - dy * du.x) * side;
  return mat2x3(normalizeOr(right - normal * dot(right, normal), vec3(0)),
                normalizeOr(up - normal * dot(up, normal), vec3(0)));
}
#endif

#ifdef SNIPPET
void runSnippet(inout vec4 color, vec2 uv, float life, float age, vec4 custom, vec4 tint, vec3 position, vec3 normal);
#endif

#ifdef DISTORT
uniform sampler2D uSceneColor;

vec4 distort(vec3 shift) {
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

// Under multisampling a quad may cover some of a pixel and not its middle, where the texture has run out, and a tiny
// sprite would fade away. Elsewhere the middle serves, or the diagonal would show.
vec2 ownUv() {
  vec2 uv = flatUv(vUv);
#if !defined(MESH) && !defined(DECAL)
  bvec2 isThin = greaterThan(fwidth(uv), vec2(0.5));
  // Covered samples lie anywhere in their pixels, so their differences show a stretch where there is none.
  if (all(isThin)) gMostTaps = 1.0;
  if (any(isThin) || any(greaterThan(abs(uv - 0.5), vec2(0.5)))) uv = flatUv(vCoveredUv);
#endif
  return uv;
}

void shadePixel() {
  vec2 uv = ownUv();
#if LEVEL == 0
  vec4 color = tinted(sampleTexture(uv));
#else
  vec3 normal = normalizeOr(vNormal, vec3(0, 0, 1));
#ifdef MESH
  // Judged by the normal and not the winding, which a mirrored particle or camera reverses.
  vec3 face = cross(dFdx(vPosition), dFdy(vPosition));
  bool isBack = dot(face, normal) * dot(face, towardsEye(vPosition)) < 0.0;
  if (isBack) normal = -normal;
  skipOtherShells(isBack);
#endif

  PixelInputs inputs = pixelInputs(uv, normal, textureAxes(normal, flatUv(vUv)));
  PixelOutputs surface = defaultOutputs(inputs);
  uv = uv * vec2(vSurfaceSettings[kUScale], vSurfaceSettings[kVScale]) + vSurface.xy;
  if (!runPixelProgram(inputs, surface)) surface.color = tinted(sampleTexture(uv));
  vec4 color = surface.color;
  float fade = surface.fade;
#ifdef SNIPPET
  runSnippet(color, uv, vSurface.z, vSurface.w, vCustom, vTint, vPosition * uViewRotation + uEye,
             normal * uViewRotation);
#endif
  if (uHasSceneDepth && vSurfaceSettings[kSoftDistance] > 0.0)
    fade *= smoothstep(0.0, vSurfaceSettings[kSoftDistance], gapToScene(screenPosition()));
  color.a *= fade;
#if LEVEL > 1
  // Six-way lighting goes by the quad's own axes, which a billboard's dome doesn't bend.
  Lit pixel = Lit(color.rgb, normalizeOr(uViewRotation * surface.normal, normal), textureAxes(vec3(0), flatUv(vUv)), surface);
  if (vShading[kLighting] > 0.0) color.rgb = mix(color.rgb, lit(pixel), vShading[kLighting]);
#endif
  color.rgb += surface.emission;
#endif

#ifdef DISTORT
  fragment = distort(uViewRotation * surface.shift * fade);
#elif defined(LIQUID)
  // Only its surface is output: see liquid_shade.frag.
  fragment = vec4(clamp(color.rgb, 0.0, 1e4), 1) * saturate(color.a);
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

// Those three have a `main` of their own, which first says what point of their surface the pixel shows.
#if !defined(RING) && !defined(DECAL) && !defined(LIQUID)
void main() { shadePixel(); }
#endif
