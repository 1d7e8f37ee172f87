// The entry points in 3D. uView has the first row of the views, how many there are, and which one this draw call is for.

const int kViewRows = 5;  // The eye, the way behind it, and three of fog.

#ifdef READS_DEPTH
uniform sampler2D uSceneDepth : hint_depth_texture, filter_nearest, repeat_disable;
#endif
#ifdef DISTORT
uniform sampler2D uSceneColor : hint_screen_texture, filter_linear, repeat_disable;
#endif
#ifdef LIT
varying vec4 lResponse;
varying vec3 lRight;
varying vec3 lUp;
varying vec3 lBehind;
varying vec3 lPositive;
varying vec3 lNegative;
#endif

// A camera that has no view of its own, such as a reflection probe's, takes the nearest.
bool isOwnView(mat4 camera) {
  float least = 1e30;
  int nearest = 0;
  for (int i = 0; i < int(uView.y); i++) {
    int row = int(uView.x) + i * kViewRows;
    float gap = distance(rowAt(row).xyz, camera[3].xyz) + distance(rowAt(row + 1).xyz, camera[2].xyz);
    if (gap < least) nearest = i;
    least = min(least, gap);
  }
  return nearest == int(uView.z);
}

View viewOf(mat4 camera, mat4 projection, vec2 size) {
  return View(transpose(mat3(camera)), camera[3].xyz, projection[2][3] == 0.0, 2.0 / (abs(projection[1][1]) * size.y));
}

vec2 screenOf(mat4 projection, vec3 position) {
  vec4 clip = projection * vec4(position, 1.0);
  return clip.xy / clip.w * 0.5 + 0.5;
}

vec3 positionAt(mat4 unprojection, vec2 screen, float depth) {
#ifdef COMPATIBILITY
  vec4 position = unprojection * vec4(vec3(screen, depth) * 2.0 - 1.0, 1.0);
#else
  vec4 position = unprojection * vec4(screen * 2.0 - 1.0, depth, 1.0);
#endif
  return position.xyz / position.w;
}

#define SCENE_AT(screen) positionAt(INV_PROJECTION_MATRIX, screen, textureLod(uSceneDepth, screen, 0.0).r)

#ifdef COMPATIBILITY
// This renderer takes colours encoded.
#define TO_RENDERER(color) toSrgb(color)

// It also tone maps before it blends, so its own fog can't be kept off additive particles. This is the environment's.
vec4 fogAt(View view, vec3 position) {
  int row = int(uView.x) + int(uView.z) * kViewRows;
  vec4 fog = rowAt(row + 2), height = rowAt(row + 3), range = rowAt(row + 4);
  float amount = 1.0 - exp(-length(position) * fog.a);
  if (range.w > 0.0) amount = pow(smoothstep(range.x, range.y, length(position)), range.z) * fog.a;
  float above = (position * view.rotation + view.eye).y - height.x;
  return vec4(fog.rgb, saturate(max(amount, 1.0 - exp(min(0.0, above * height.y)))));
}
#else
#define TO_RENDERER(color) (color)
#endif

void vertex() {
  View view = viewOf(INV_VIEW_MATRIX, PROJECTION_MATRIX, VIEWPORT_SIZE);
  Vertex placed = blankVertex();
  if (uView.y < 2.0 || isOwnView(INV_VIEW_MATRIX)) placed = placeVertex(view, INSTANCE_ID, int(VERTEX.x + 0.5));
  vMode = placed.mode;
#ifdef OFFSET
  if (placed.mode.x > 0.0) placed.position += offsetOf(view, placed);
#endif
  PASS_VERTEX(placed);
  VERTEX = placed.position;
  NORMAL = normalizeOr(placed.normal, vec3(0.0, 0.0, 1.0));
}

void fragment() {
  View view = viewOf(INV_VIEW_MATRIX, PROJECTION_MATRIX, VIEWPORT_SIZE);
  Scene scene = Scene(vec3(-1e9), SCREEN_UV);
#ifdef READS_DEPTH
  scene.position = SCENE_AT(SCREEN_UV);
#endif
#ifdef DECAL
  Box box = boxOf(view, int(vMode.z));
  bool isFlat = true;
  for (int i = 0; i < kProbes; i++) {
    vec2 probe = clamp(screenOf(PROJECTION_MATRIX, probeOf(box, i)), 0.0, 1.0);
    if (isWithinDepth(box, SCENE_AT(probe))) isFlat = false;
  }
  Pixel pixel = shadeDecal(view, interpolatedVertex(), scene, box, isFlat && !isWithinDepth(box, scene.position));
#ifdef LIT
  LIGHT_VERTEX = pixel.position;
#endif
#else
  Pixel pixel = shadePixel(view, interpolatedVertex(), scene);
#endif
  float alpha = saturate(pixel.color.a), hiding = 1.0 - saturate(pixel.additive);
#ifdef CUTOUT
  alpha = step(0.5, alpha);
#endif
  if (alpha <= 0.0) discard;

  vec3 color = clamp(pixel.color.rgb, 0.0, 1e4), emission = clamp(pixel.emission, 0.0, 1e4);
  float scale = 1.0;
#ifdef DISTORT
  vec2 source = screenOf(PROJECTION_MATRIX, pixel.position - pixel.shift);
  // Where nothing shifts, what is there stays. Nor may something in front be pulled in.
  alpha *= saturate(2.0 * length((source - SCREEN_UV) * VIEWPORT_SIZE));
  if (SCENE_AT(source).z - pixel.position.z > abs(materialRow(kShadingRow)[kDistortion]) + 0.25) alpha = 0.0;
  ALPHA = alpha;
  PREMUL_ALPHA_FACTOR = alpha;
#elif defined(MULTIPLY)
#ifdef COMPATIBILITY
  color = fromSrgb(mix(vec3(1.0), toSrgb(color), alpha));
#else
  color = mix(vec3(1.0), color, alpha);
#endif
  emission *= alpha;
  ALPHA = 1.0;
#elif defined(SUBTRACT)
  ALPHA = alpha;
#elif !defined(SOLID)
  ALPHA = alpha * hiding;
#ifdef COMPATIBILITY
  vec4 fog = fogAt(view, pixel.position);
  FOG = vec4(fog.rgb * hiding, fog.a);
  PREMUL_ALPHA_FACTOR = alpha;
#else
  // Fog may lay its colour only over the share that hides the scene. So that share is what Godot multiplies by, after its
  // fog, and the colour is made brighter to match, as far as a half float allows.
  vec3 light = color + emission;
  float share = min(max(hiding, max(max(max(light.r, light.g), light.b), 0.2) / 2000.0), 1.0);
  scale = 1.0 / share;
  PREMUL_ALPHA_FACTOR = alpha * share;
#endif
#endif

#ifdef DISTORT
  ALBEDO = textureLod(uSceneColor, source, 0.0).rgb;
#elif defined(LIT)
  ALBEDO = TO_RENDERER(color * (pixel.lighting * scale));
  EMISSION = TO_RENDERER((color * (1.0 - pixel.lighting) + emission) * scale);
  NORMAL = pixel.normal;
  SPECULAR = 0.0;
  ROUGHNESS = 1.0;
  AO = skyShare(pixel);
  mat3 axes = sixWayAxes(view, pixel);
  lResponse = pixel.response * vec4(1.0, 1.0, pixel.lighting * scale, 1.0);
  lRight = axes[0];
  lUp = axes[1];
  lBehind = axes[2];
  lPositive = pixel.lightPositive;
  lNegative = pixel.lightNegative;
#else
  ALBEDO = TO_RENDERER((color + emission) * scale);
#endif
}

#ifdef LIT
void light() {
  vec2 shares = reflected(NORMAL, lResponse, mat3(lRight, lUp, lBehind), lPositive, lNegative, VIEW, LIGHT);
  vec3 arriving = LIGHT_COLOR * (ATTENUATION / PI);
  DIFFUSE_LIGHT += arriving * shares.x;
  SPECULAR_LIGHT += arriving * shares.y;
}
#endif
