// A 2D grid, unlit, as in shaders/cells_flat.frag. It is drawn twice: the opaque cells, and then the others.

Vertex placeVertex(View view, int copy, int index) {
  Vertex vertex = blankVertex();
  vertex.uv = vec3(cornerOf(index) * gridSize().xy, 0.0);
  vertex.position = positionOf(view, vertex.uv);
  return vertex;
}

Pixel shadePixel(View view, Vertex vertex, Scene scene) {
  ivec2 index = ivec2(vertex.uv.xy);
  CellColumn column = cellColumnAt(index);
#ifdef CUTOUT
  vec4 color = column.shown.isTranslucent ? vec4(0.0) : opaqueCellColor(column);
#else
  vec4 color = column.shown.isTranslucent ? translucentCellColor(column, index) : vec4(0.0);
#endif
  return plainPixel(vec4(color.rgb / max(color.a, 1e-5), color.a), vertex);
}
