// From the varyings to what a material's program takes.

#if LEVEL > 0
// The normal and the texture's axes are in the camera's space.
PixelInputs pixelInputs(vec2 uv, vec3 normal, mat2x3 axes) {
  float distance = uProjection[2][3] == 0.0 ? -vPosition.z : length(vPosition);
  return PixelInputs(uv, vTint, vPosition * uViewRotation + uEye, normal * uViewRotation,
                     towardsEye(vPosition) * uViewRotation, axes[0] * uViewRotation, axes[1] * uViewRotation, distance,
                     vMode.w, vErosion, vSurface.xy, vSurface.z, vSurface.w, vCustom);
}
#endif
