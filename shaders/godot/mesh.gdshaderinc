// A mesh or ring for each motes::MeshInstance, as in shaders/mesh.vert and ring.vert. One that is see-through has an
// instance for each of its shells: see render::kShells.

uniform sampler2D uVertices : filter_nearest, repeat_disable;  // Each is a motes::MeshVertex.

int recordOf(int copy) { return copy / int(uShells.w); }

Vertex placeVertex(View view, int copy, int index) {
  int record = int(uFirstRows.x) + 7 * recordOf(copy);
  vec4 place = rowAt(record), x = rowAt(record + 1), y = rowAt(record + 2), z = rowAt(record + 3);
  vec4 first = rowOf(uVertices, 3 * index), second = rowOf(uVertices, 3 * index + 1), color = rowOf(uVertices, 3 * index + 2);
  vec3 position = first.xyz, normal = vec3(first.w, second.xy);
  Vertex vertex = vertexOf(place.w, z.w, copy);
  vertex.uv = vec3(second.z, second.w - 0.5, 1.0);
#ifdef RING
  int shape = int(uFirstRows.y) + 6 * recordOf(copy);
  RingVertex ring = ringVertex(rowAt(shape), rowAt(shape + 1), second.zw);
  position = ring.position;
  normal = ring.normal;
  color = rowAt(shape + 2 + ring.circle);
  vertex.uv = vec3(ring.u.x, second.w - 0.5, ring.u.y);
#endif

  mat3 axes = view.rotation * mat3(x.xyz, y.xyz, z.xyz);
  vec3 origin = toView(view, place.xyz);
  vertex.position = origin + axes * position;
  vertex.middle = (axes * (position - uShells.xyz)).z;
  vertex.normal = transformNormal(axes, normal);
  vertex.tint = rowAt(record + 4) * color;
  vertex.surface = rowAt(record + 5);
  vertex.custom = rowAt(record + 6);
  vertex.erosion = x.w;
  vertex.additive = additiveShare(rowAt(int(vertex.mode.x) + kModeRow)[kBlend], y.w);
  return vertex;
}

Pixel shadePixel(View view, Vertex given, Scene scene) {
  Vertex vertex = given;
  int copy = int(vertex.mode.z);
#ifdef RING
  vertex.uv = vec3(vertex.uv.x / vertex.uv.z, vertex.uv.y, 1.0);
#endif
  // Judged by the normal and not the winding, which a mirrored particle or camera reverses.
  vec3 face = cross(dFdx(vertex.position), dFdy(vertex.position));
  bool isBack = dot(face, vertex.normal) * dot(face, towardsEye(view, vertex.position)) < 0.0;
  if (isBack) vertex.normal = -vertex.normal;
  Pixel pixel = shadeMaterial(view, vertex, scene, 0.0);
#ifdef RING
  vec2 fades = rowAt(int(uFirstRows.y) + 6 * recordOf(copy) + 5).xy;
  if (fades.x > 0.0) pixel.color.a *= saturate(vertex.uv.x / fades.x);
  if (fades.y > 0.0) pixel.color.a *= saturate((1.0 - vertex.uv.x) / fades.y);
#endif
  int shell = copy - recordOf(copy) * int(uShells.w);
  bool isInOtherShell = uShells.w > 1.0 && (isBack != ((shell & 1) == 0) || (shell >= 2) == (vertex.middle < 0.0));
  bool isInOtherPass = uSettings.w == (pixel.color.a < 0.999 ? 1.0 : 2.0);
  if (isInOtherShell || isInOtherPass || (isBack && has(kOneSided))) pixel.color.a = 0.0;
  return pixel;
}
