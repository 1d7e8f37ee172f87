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

float covered(ivec3 offset) { return float(aCube.y >> uint(13 + offset.x + 3 * offset.y + 9 * offset.z) & 1u); }

float countOf(uint bits) {
  bits -= bits >> 1 & 0x55555555u;
  bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
  return float(((bits + (bits >> 4)) & 0x0f0f0f0fu) * 0x01010101u >> 24);
}

// Away from the neighbours: the slope of the heap, which the cube's own faces don't show.
vec3 slope() {
  const uint kLeft = 0x1249249u, kLow = 0x1c0e07u, kBack = 0x1ffu;
  uint near = aCube.y;
  return vec3(countOf(near & kLeft) - countOf(near & kLeft << 2), countOf(near & kLow) - countOf(near & kLow << 6),
              countOf(near & kBack) - countOf(near & kBack << 18));
}

float openness(ivec3 outward, ivec3 u, ivec3 v) {
  float a = covered(outward + u), b = covered(outward + v);
  return 1.0 - 0.17 * (a + b + max(covered(outward + u + v), a * b));
}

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
  vec3 size = min(vec3(uCubeSize), uSize - low);
  // What falls together keeps to every second layer. Drawing each a little behind its position hides that.
  bool isLoose = cell.isFalling && covered(ivec3(0, 1, 0)) + covered(ivec3(0, -1, 0)) == 0.0;
  if (isLoose && low.y + 2.0 * size.y <= uSize.y) {
    if (cell.motion == kLiquid) size.y *= 2.0;
    if (cell.motion != kLiquid) low.y += size.y * float(cell.shade * 37 % kShades) / float(kShades);
  }

  int axis = gl_VertexID / 6, corner = int(0x312210u >> uint(gl_VertexID % 6 * 4) & 3u);
  ivec3 across = ivec3(equal(ivec3(axis), ivec3(0, 1, 2))), u = across.zxy, v = across.yzx;
  vec3 middle = low + 0.5 * size;
  ivec3 outward = dot(uEyeInCells.xyz - middle * uEyeInCells.w, vec3(across)) > 0.0 ? across : -across;
  bool isShifted = isLoose && cell.motion != kLiquid;
  if (covered(outward) > 0.0 && !isShifted) {
    gl_Position = vec4(0, 0, 2, 1);
    return;
  }
  vOnFace = vec2(corner & 1, corner >> 1);
  vec3 toCorner = 0.5 * vec3(outward) + vec3(u) * (vOnFace.x - 0.5) + vec3(v) * (vOnFace.y - 0.5);
  vPosition = positionOf(middle + size * toCorner);
  gl_Position = uProjection * vec4(vPosition, 1);

  // Walls stay crisp, heaps are rounder, and a liquid is nearly smooth.
  float smoothing = cell.motion == kLiquid ? 0.5 : cell.motion == kPowder ? 0.22 : 0.03;
  vec3 position = positionOf(middle), up = vec3(0, cell.motion == kLiquid ? 1.5 : 0.0, 0);
  vec3 normal = normalizeOr(mat3(uAlongX, uAlongY, uAlongZ) * (vec3(outward) + smoothing * slope() + up), vec3(0, 0, 1));
  vLit = vec4(cell.color.rgb * lightOn(position, normal, cell.motion == kGas ? 0.6 : cell.isTranslucent ? 0.3 : 0.08), cell.color.a);
  vNormal = normal;
  vGlow = cell.color.rgb * cell.glow;
  if (cell.motion == kLiquid) {
    vec3 toEye = uProjection[2][3] == 0.0 ? vec3(0, 0, 1) : normalizeOr(-position, normal);
    float grazing = pow(saturate(1.0 - abs(dot(normal, toEye))), 4.0);
    vGlow += uSun * 0.5 * pow(saturate(dot(normal, normalizeOr(toEye + uToSun, normal))), 40.0) + uAmbient * grazing;
  }
  // A gas is a cloud of many cubes, one behind another.
  if (cell.motion == kGas && cell.isTranslucent) vLit.a *= 0.6;
  vOpenness = cell.isTranslucent ? vec4(1)
                                 : vec4(openness(outward, -u, -v), openness(outward, u, -v), openness(outward, -u, v),
                                        openness(outward, u, v));
}
