// Runs a material on a vertex and on a pixel.

// Starts a vertex of a record.
Vertex vertexOf(float material, float frame, int copy) {
  Vertex vertex = blankVertex();
  vertex.mode = vec4(firstRowsOf(copy).w + material * float(kMaterialRows), frame, float(copy), 0.0);
  return vertex;
}

// From the texture's top left corner.
vec2 flatUv(vec3 uv) { return vec2(uv.x, uv.y / uv.z + 0.5); }

PixelInputs pixelInputs(View view, Vertex vertex, vec3 normal, vec3 right, vec3 up) {
  return PixelInputs(flatUv(vertex.uv), vertex.tint, vertex.position * view.rotation + view.eye, normal * view.rotation,
                     towardsEye(view, vertex.position) * view.rotation, right * view.rotation, up * view.rotation,
                     view.isOrthographic ? -vertex.position.z : length(vertex.position), vertex.mode.y, vertex.erosion,
                     vertex.surface.xy, vertex.surface.z, vertex.surface.w, vertex.custom);
}

vec3 offsetOf(View view, Vertex vertex) {
  PixelInputs inputs = pixelInputs(view, vertex, normalizeOr(vertex.normal, vec3(0.0, 0.0, 1.0)), vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0));
  PixelOutputs result = defaultOutputs(inputs);
  runVertexProgram(inputs, result);
  return view.rotation * result.offset * materialRow(kVertexRow)[kVertexOffset];
}

vec3 alongSurface(vec3 direction, vec3 normal) { return normalizeOr(direction - normal * dot(direction, normal), vec3(0.0)); }

Pixel shadeMaterial(View view, Vertex vertex, Scene scene, float wrap) {
  Pixel pixel = plainPixel(vec4(0.0), vertex);
  vec2 uv = flatUv(vertex.uv), du = dFdx(uv), dv = dFdy(uv);
  vec3 dx = dFdx(vertex.position), dy = dFdy(vertex.position);
  float side = du.x * dv.y - du.y * dv.x < 0.0 ? -1.0 : 1.0;
  pixel.right = normalizeOr((dx * dv.y - dy * du.y) * side, vec3(0.0));
  pixel.up = normalizeOr((dx * dv.x - dy * du.x) * side, vec3(0.0));

  PixelInputs inputs = pixelInputs(view, vertex, pixel.normal, alongSurface(pixel.right, pixel.normal), alongSurface(pixel.up, pixel.normal));
  PixelOutputs surface = defaultOutputs(inputs);
  vec4 settings = materialRow(kSurfaceRow), shading = materialRow(kShadingRow);
  if (!runPixelProgram(inputs, surface)) {
    vec2 scale = vec2(settings[kUScale], settings[kVScale]);
    vec4 texel = decoded(sampleFrames(descriptorAt(kTextureRow), uv * scale + vertex.surface.xy, vertex.mode.y,
                                      materialRow(kModeRow)[kFrames], has(kBlendsFrames), du * scale, dv * scale));
    // An asset that can't be read must show, even on black smoke or a green leaf.
    float brightest = max(max(texel.r, texel.g), max(texel.b, 0.05));
    surface.color = has(kIsBroken) ? vec4(brightest, 0.0, brightest, texel.a * vertex.tint.a) : texel * vertex.tint;
  }
#ifdef READS_DEPTH
  if (settings[kSoftDistance] > 0.0) surface.fade *= smoothstep(0.0, settings[kSoftDistance], vertex.position.z - scene.position.z);
#endif
  pixel.color = vec4(surface.color.rgb, surface.color.a * surface.fade);
  pixel.emission = surface.emission;
  pixel.normal = normalizeOr(view.rotation * surface.normal, pixel.normal);
  pixel.lighting = shading[kLighting];
  pixel.occlusion = surface.occlusion;
  pixel.response = vec4(wrap, surface.sixWay, surface.highlight, surface.roughness);
  pixel.lightPositive = surface.lightPositive;
  pixel.lightNegative = surface.lightNegative;
#ifdef DISTORT
  pixel.shift = view.rotation * surface.shift * (surface.fade * shading[kDistortion]);
  pixel.color.a = 1.0;
#endif
  return pixel;
}
