// One instance of a mesh for each motes::MeshInstance.

layout(location = 0) in vec4 aPosition;  // Position, material.
layout(location = 1) in vec4 aX;         // With the erosion.
layout(location = 2) in vec4 aY;         // With the additive share.
layout(location = 3) in vec4 aZ;         // With the frame.
layout(location = 4) in vec4 aColor;
layout(location = 5) in vec4 aSurface;
layout(location = 6) in vec4 aCustom;
#ifndef RING  // ring.vert works these out.
layout(location = 7) in vec3 aVertex;
layout(location = 8) in vec3 aNormal;
layout(location = 9) in vec2 aUv;
layout(location = 10) in vec4 aVertexColor;
#endif

void placeVertex() {
  vec4 mode = passMaterial(int(aPosition.w) * kMaterialRows, aZ.w);
  mat3 axes = uViewRotation * mat3(aX.xyz, aY.xyz, aZ.xyz);
  vPosition = toView(aPosition.xyz) + axes * aVertex;
  passShell(toView(aPosition.xyz), axes);
  vNormal = transformNormal(axes, aNormal);
  vUv = vec3(aUv.x, aUv.y - 0.5, 1);
  vTint = aColor * aVertexColor;
  vErosion = aX.w;
  vAdditive = additiveShare(mode[kBlend], aY.w);
  vSurface = aSurface;
  vCustom = aCustom;
  gl_Position = uProjection * vec4(vPosition, 1);
}
