// The entry points in 2D. uView.z says whether the viewport blends in linear light, and partOf reads the rest.

varying flat float vPart;

#ifdef DISTORT
uniform sampler2D uSceneColor : hint_screen_texture, filter_linear, repeat_disable;
#endif

// The canvas has Y down, and Z away from the viewer.
View viewOf(float pixelSize) {
  return View(mat3(vec3(1.0, 0.0, 0.0), vec3(0.0, -1.0, 0.0), vec3(0.0, 0.0, -1.0)), vec3(0.0, 0.0, -4096.0), true, pixelSize);
}

vec3 lightFrom(View view, Pixel pixel, vec3 toLight) {
  vec2 shares = reflected(pixel.normal, pixel.response, sixWayAxes(view, pixel), pixel.lightPositive, pixel.lightNegative,
                          vec3(0.0, 0.0, 1.0), toLight);
  return pixel.color.rgb * shares.x + shares.y;
}

// By the editor's sun and sky, and the effect's own lights.
vec3 lit(View view, Pixel pixel, vec3 ambient, ivec2 lights) {
  vec3 sum = ambient * (pixel.color.rgb * kAmbient * skyShare(pixel) + kSun * lightFrom(view, pixel, normalize(kToSun)));
  for (int i = 0; i < lights.y; i++) {
    vec4 place = rowAt(lights.x + i);
    vec3 offset = toView(view, place.xyz) - pixel.position;
    sum += rowAt(lights.x + lights.y + i).rgb * falloff(offset, place.w) * lightFrom(view, pixel, normalizeOr(offset, pixel.normal));
  }
  return sum;
}

void vertex() {
  View view = viewOf(1.0 / length(CANVAS_MATRIX[1].xy));
  Vertex placed = placeVertex(view, INSTANCE_ID, int(VERTEX.x + 0.5));
  vMode = placed.mode;
  vPart = float(partOf(INSTANCE_ID).x);
#ifdef OFFSET
  placed.position += offsetOf(view, placed);
#endif
  PASS_VERTEX(placed);
  VERTEX = vec2(placed.position.x, -placed.position.y);
}

void fragment() {
  View view = viewOf(1.0);
  Pixel pixel = shadePixel(view, interpolatedVertex(), Scene(vec3(-1e9), SCREEN_UV));
  float alpha = saturate(pixel.color.a);
#ifdef CUTOUT
  alpha = step(0.5, alpha);
#endif
  // COLOR comes as the node's modulation.
  alpha *= COLOR.a;
#ifdef DISTORT
  mat2 screenToView = mat2(dFdx(vPosition.xy), dFdy(vPosition.xy));
  vec2 shift = inverse(screenToView) * pixel.shift.xy;
  vec2 source = SCREEN_UV - mat2(dFdx(SCREEN_UV), dFdy(SCREEN_UV)) * shift;
  COLOR = vec4(textureLod(uSceneColor, source, 0.0).rgb, alpha * saturate(2.0 * length(shift)));
#else
#ifdef MULTIPLY
  vec3 ambient = vec3(1.0);
#else
  // What is added is light, which shows in the dark.
  vec3 ambient = mix(rowAt(int(vPart) + 2).rgb, vec3(1.0), saturate(pixel.additive));
#endif
  vec3 color = pixel.color.rgb * ambient;
#ifdef LIT
  if (pixel.lighting > 0.0) color = mix(color, lit(view, pixel, ambient, ivec2(rowAt(int(vPart) + 1).xy)), pixel.lighting);
#endif
  color = clamp(color + pixel.emission, 0.0, 1e4);
  color = (uView.z > 0.0 ? color : toSrgb(color)) * COLOR.rgb;
#ifdef MULTIPLY
  COLOR = vec4(mix(vec3(1.0), color, alpha), 1.0);
#elif defined(SUBTRACT)
  COLOR = vec4(color, alpha);
#else
  COLOR = vec4(color, 1.0 - saturate(pixel.additive)) * alpha;
#endif
#endif
}
