// What the particles' vertex and fragment shaders share. They work in the camera's space.
//
// A variant defines LEVEL (0: plain sprites; 1: any unlit material; 2: any material), and may define MESH, CUTOUT,
// DISTORT, SNIPPET, OFFSET, and one of RING, DECAL and LIQUID. runtime/gl/renderer/particle_shader.cpp puts its pieces
// together. The constants that start with k come from runtime/src/render/material_rows.cpp, which lays out uMaterials.

#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
#endif

uniform RowTable uMaterials;
uniform mat3 uViewRotation;
uniform vec3 uEye;
uniform mat4 uProjection;
uniform vec4 uViewport;

centroid VARYING vec4 vTint;  // Or it would run wild in a pixel whose middle is just off a thin ribbon.
VARYING vec3 vUv;  // v is measured from the middle and scaled by z, which keeps a tapering ribbon's texture straight.
#ifdef DECAL
vec3 vCoveredUv;  // A decal needs its varyings for its box, so it passes neither this nor vTexture.
#else
flat VARYING vec4 vTexture[3];  // Its TextureDescriptor.
#ifndef MESH
centroid VARYING vec3 vCoveredUv;  // vUv at a sample that the triangle covers.
#endif
#endif
VARYING float vAdditive;
flat VARYING vec4 vMode;    // First row of the material, flags, frames, frame.
#if LEVEL > 0
VARYING vec3 vPosition;
VARYING vec3 vNormal;
VARYING float vErosion;
VARYING vec4 vSurface;  // uv offset, life, age.
VARYING vec4 vCustom;
flat VARYING vec4 vSurfaceSettings;  // The material's kSurfaceRow.
flat VARYING vec4 vShading;  // Its kShadingRow.
#endif
#ifdef LIQUID
flat VARYING float vRadius;  // Of the ball that the quad stands for.
#endif

vec3 towardsEye(vec3 position) { return towardsEyeFrom(position, uProjection[2][3] == 0.0); }

// From the texture's top left corner.
vec2 flatUv(vec3 uv) { return vec2(uv.x, uv.y / uv.z + 0.5); }

#ifdef VERTEX
// Subtracting the eye first keeps the precision of positions far from the origin.
vec3 toView(vec3 position) { return uViewRotation * (position - uEye); }

// Hands a material to the fragment shader. Returns its kModeRow.
vec4 passMaterial(int row, float frame) {
  vec4 mode = rowOf(uMaterials, row + kModeRow);
#ifndef DECAL
  for (int i = 0; i < 3; ++i) vTexture[i] = rowOf(uMaterials, row + kTextureRow + i);
#endif
  vMode = vec4(row, mode[kFlags], mode[kFrames], frame);
#if LEVEL > 0
  vSurfaceSettings = rowOf(uMaterials, row + kSurfaceRow);
  vShading = rowOf(uMaterials, row + kShadingRow);
#endif
  return mode;
}
#endif
