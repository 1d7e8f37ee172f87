// Moves a vertex that has been placed, as its material says.

void offsetVertex() {
  PixelInputs vertex = pixelInputs(flatUv(vUv), normalizeOr(vNormal, vec3(0, 0, 1)), mat2x3(1, 0, 0, 0, 1, 0));
  PixelOutputs result = defaultOutputs(vertex);
  if (!runVertexProgram(vertex, result)) return;
  vec3 offset = uViewRotation * result.offset * materialRow(kVertexRow)[kVertexOffset];
  vPosition += offset;
  gl_Position += uProjection * vec4(offset, 0);
}
