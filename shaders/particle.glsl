// What the particles' vertex and fragment shaders share. They work in the camera's space.
//
// A variant defines LEVEL (0: plain sprites; 1: any unlit material; 2: any material), and may define MESH, CUTOUT,
// DISTORT and SNIPPET.

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

// As motes::Blend and motes::Facing.
const float kAdditive = 1.0, kMixed = 2.0;
const float kAxis = 1.0, kPlane = 2.0, kVelocity = 3.0, kRibbon = 4.0;

// A material's rows and flags, as in material_table.h.
const int kMaterialRows = 48, kGradientRows = 32;
const int kTextureRow = 0, kModeRow = 2, kShapeRow = 3, kSurfaceRow = 4, kShadingRow = 5;
const int kErosionRow = 6, kNormalRow = 8, kOcclusionRow = 10, kRoughnessRow = 12, kGradientRow = 16;
const int kHasDetail = 1, kRepeats = 2, kPixelated = 4, kBlendsFrames = 8, kHasGradient = 16, kHasErosionMap = 32,
          kHasNormalMap = 64, kHasOcclusionMap = 128, kHasRoughnessMap = 256, kOneSided = 512, kIsBroken = 1024;

uniform samplerBuffer uMaterials;
uniform mat3 uViewRotation;
uniform vec3 uEye;
uniform mat4 uProjection;
uniform vec4 uViewport;

VARYING vec4 vTint;
VARYING vec3 vUv;  // v is measured from the middle and scaled by z, which keeps a tapering ribbon's texture straight.
VARYING float vAdditive;
flat VARYING vec4 vRegion;  // Of the texture, in the atlas.
flat VARYING vec4 vSheet;   // Layer, coarsest mip, columns, rows.
flat VARYING vec4 vMode;    // First row of the material, flags, frames, frame.
#if LEVEL > 0
VARYING vec3 vPosition;
VARYING vec3 vNormal;
VARYING float vErosion;
VARYING vec4 vSurface;  // uv offset, life, age.
VARYING vec4 vCustom;
flat VARYING vec4 vLook;     // uv scale, erosion softness, soft distance.
flat VARYING vec4 vShading;  // Distortion, lighting, roughness.
#endif

vec3 towardsEye(vec3 position) { return uProjection[2][3] == 0.0 ? vec3(0, 0, 1) : normalizeOr(-position, vec3(0, 0, 1)); }

#ifdef VERTEX
// Subtracting the eye first keeps the precision of places far from the origin.
vec3 toView(vec3 place) { return uViewRotation * (place - uEye); }

// Hands a material to the fragment shader. Returns its facing, blend, flags and frames.
vec4 passMaterial(int row, float frame) {
  vec4 mode = texelFetch(uMaterials, row + kModeRow);
  vRegion = texelFetch(uMaterials, row + kTextureRow);
  vSheet = texelFetch(uMaterials, row + kTextureRow + 1);
  vMode = vec4(row, mode.zw, frame);
#if LEVEL > 0
  vLook = texelFetch(uMaterials, row + kSurfaceRow);
  vShading = texelFetch(uMaterials, row + kShadingRow);
#endif
  return mode;
}

float additiveShare(float blend, float mixed) { return blend == kMixed ? mixed : float(blend == kAdditive); }
#endif
