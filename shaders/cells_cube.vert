// One cube of a 3D grid: the three faces that are towards the eye, as six triangles.

layout(location = 0) in uvec2 aCube;  // As motes::Cube.

uniform vec3 uFirst, uSize;
uniform float uCubeSize;
uniform vec4 uEyeInCells;  // With no w, a direction.

flat out vec4 vLit;
flat out vec3 vGlow;
flat out vec4 vOpenness;  // At the face's four corners.
flat out vec3 vNormal;
out vec2 vOnFace;
out vec3 vPosition;

vec3 lightOn(vec3 position, vec3 normal, float wrap) {
  vec3 light = uAmbient * (0.85 + 0.3 * dot(normal, normalizeOr(uAlongY, normal))) +
               uSun * saturate(mix(dot(normal, uToSun), 1.0, wrap));
  for (int i = 0; i < uLightCount; ++i) {
    vec3 offset = uLightPositions[i].xyz - position;
    light += uLightColors[i].rgb * falloff(offset, uLightPositions[i].w) *
             saturate(mix(dot(normal, normalizeOr(offset, normal)), 1.0, wrap));
  }
  return light;
}

void main() {
  Cell cell = cellOf(int(aCube.x >> 16 & 255u), int(aCube.x >> 24));
  vec3 low = uFirst + vec3(uvec3(aCube.x, aCube.x >> 4, aCube.x >> 8) & 15u) * uCubeSize;
  uint neighbours = aCube.y;
  CubeBox box = cubeBox(cell, neighbours, low, uCubeSize, uSize);

  int axis = gl_VertexID / 6, corner = int(0x312210u >> uint(gl_VertexID % 6 * 4) & 3u);
  ivec3 across = ivec3(equal(ivec3(axis), ivec3(0, 1, 2))), u = across.zxy, v = across.yzx;
  ivec3 outward = dot(uEyeInCells.xyz - box.middle * uEyeInCells.w, vec3(across)) > 0.0 ? across : -across;
  if (covered(neighbours, outward) > 0.0 && !box.isShifted) {
    gl_Position = vec4(0, 0, 2, 1);
    return;
  }
  vOnFace = vec2(corner & 1, corner >> 1);
  vPosition = positionOf(box.middle + box.size * toCorner(outward, u, v, vOnFace));
  gl_Position = uProjection * vec4(vPosition, 1);

  vec3 position = positionOf(box.middle);
  vec3 normal = normalizeOr(mat3(uAlongX, uAlongY, uAlongZ) * cubeNormal(cell, neighbours, outward), vec3(0, 0, 1));
  vLit = vec4(cell.color.rgb * lightOn(position, normal, lightWrap(cell)), cubeAlpha(cell));
  vNormal = normal;
  vGlow = cell.color.rgb * cell.glow;
  if (cell.motion == kLiquid) {
    vec3 toEye = uProjection[2][3] == 0.0 ? vec3(0, 0, 1) : normalizeOr(-position, normal);
    float grazing = pow(saturate(1.0 - abs(dot(normal, toEye))), 4.0);
    vGlow += uSun * 0.5 * pow(saturate(dot(normal, normalizeOr(toEye + uToSun, normal))), 40.0) + uAmbient * grazing;
  }
  vOpenness = cornerOpenness(cell, neighbours, outward, u, v);
}
