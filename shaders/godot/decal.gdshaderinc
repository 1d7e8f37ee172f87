// A box for each decal. Its far side covers the pixels, each of which colours the point of the scene that it shows.

struct Box {
  vec3 middle;
  mat3 axes;
};

Box boxOf(View view, int copy) {
  int record = int(uFirstRows.x) + 3 * copy, detail = int(uFirstRows.y) + 4 * copy;
  vec4 quad = rowAt(record + 1);
  vec3 up = rowAt(detail).xyz, right = rowAt(detail + 1).xyz;
  float depth = max(uSettings.x * min(abs(quad.x), abs(quad.y)), 1e-5);
  return Box(toView(view, rowAt(record).xyz),
             view.rotation * decalBox(right, up, normalizeOr(cross(right, up), vec3(0.0, 1.0, 0.0)) * depth, quad.xyz));
}

Vertex placeVertex(View view, int copy, int index) {
  int record = int(uFirstRows.x) + 3 * copy, detail = int(uFirstRows.y) + 4 * copy;
  Vertex vertex = vertexOf(rowAt(record).w, rowAt(record + 1).w, copy);
  Box box = boxOf(view, copy);
  vec3 outward = vec3(equal(ivec3(index >> 3), ivec3(0, 1, 2)));
  vec2 corner = cornerOf(index) - 0.5;
  vec3 face = box.axes * outward * ((index & 4) == 0 ? 0.5 : -0.5);
  if (dot(face, towardsEye(view, box.middle + face)) > 0.0) return vertex;
  vertex.position = box.middle + face + box.axes * (outward.zxy * corner.x + outward.yzx * corner.y);
  vertex.tint = rowAt(record + 2);
  vertex.erosion = rowAt(detail).w;
  vertex.additive = additiveShare(rowAt(int(vertex.mode.x) + kModeRow)[kBlend], rowAt(detail + 1).w);
  vertex.surface = rowAt(detail + 2);
  vertex.custom = rowAt(detail + 3);
  return vertex;
}

// Points of the decal at which the scene is probed: its middle, and four round that.
const int kProbes = 5;
vec3 probeOf(Box box, int index) { return box.middle + (index == 4 ? vec3(0.0) : box.axes * vec3(0.6 * cornerOf(index) - 0.3, 0.0)); }
bool isWithinDepth(Box box, vec3 position) {
  return abs(dot(position - box.middle, box.axes[2])) < 0.5 * dot(box.axes[2], box.axes[2]);
}

// With nothing in its box to mark, it lies flat.
Pixel shadeDecal(View view, Vertex given, Scene scene, Box box, bool isFlat) {
  Vertex vertex = given;
  vec3 boxNormal = normalize(box.axes[2]), toEye = towardsEye(view, given.position);
  vertex.position = scene.position;
  vertex.normal = normalizeOr(cross(dFdx(scene.position), dFdy(scene.position)), boxNormal);
  if (isFlat) {
    vertex.position = given.position + toEye * (dot(box.middle - given.position, boxNormal) / dot(toEye, boxNormal));
    vertex.normal = boxNormal;
  }
  if (dot(vertex.normal, toEye) < 0.0) vertex.normal = -vertex.normal;
  vec3 inBox = inverse(box.axes) * (vertex.position - box.middle);
  vertex.uv = vec3(clamp(inBox.x, -1.0, 1.0) + 0.5, -clamp(inBox.y, -1.0, 1.0), 1.0);
  Pixel pixel = shadeMaterial(view, vertex, Scene(vec3(-1e9), scene.screen), 0.5);
  float share = smoothstep(uSettings.z - 1e-4, uSettings.y, dot(vertex.normal, boxNormal)) * saturate(10.0 * (0.5 - abs(inBox.z)));
  if (isFlat) share = float(vertex.position.z > scene.position.z);
  pixel.color.a = all(lessThan(abs(inBox), vec3(0.5))) ? pixel.color.a * share : 0.0;
  return pixel;
}
