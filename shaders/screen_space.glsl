// Between pixels and the camera's space. It needs uProjection.

uniform vec2 uDepthMapping;  // A render::DepthMapping's scale and offset.
uniform float uFarthest;     // The stored depth where nothing has been drawn.

// `screen` runs from 0 to 1 across the viewport, and `distance` is in metres along the view.
vec3 positionAt(vec2 screen, float distance) {
  vec4 onAxis = uProjection * vec4(0, 0, -distance, 1);
  return vec3(inverse(mat2(uProjection)) * ((screen * 2.0 - 1.0) * onAxis.w - onAxis.xy), -distance);
}

// What a depth buffer holds at that distance.
float depthAt(float distance) {
  vec4 clip = uProjection * vec4(0, 0, -distance, 1);
  return saturate(clip.z / clip.w * uDepthMapping.x + uDepthMapping.y);
}

// From a pixel's position to that of whichever neighbour is more nearly as far away, since the other may be past an
// edge. It points the way of the second neighbour.
vec3 tangentOf(vec3 before, vec3 here, vec3 after) {
  return abs(here.z - before.z) < abs(after.z - here.z) ? here - before : after - here;
}
