// The entry points in 3D. uView has the first row of the views, how many there are, and which one this draw call is for.

const int kViewRows = 6;  // The eye, the way behind it, three of fog, and the tone mapping.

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

vec4 viewRow(int row) { return rowAt(int(uView.x) + int(uView.z) * kViewRows + row); }

// The environment's fog, for Mobile and Compatibility. In those a shader that sets PREMUL_ALPHA_FACTOR may not compile, and
// without that Godot's own fog would add its colour for every additive particle.
vec4 fogAt(View view, vec3 position) {
  vec4 fog = viewRow(2), height = viewRow(3), range = viewRow(4);
  float amount = 1.0 - exp(-length(position) * fog.a);
  if (range.w > 0.0) amount = pow(smoothstep(range.x, range.y, length(position)), range.z) * fog.a;
  float above = (position * view.rotation + view.eye).y - height.x;
  return vec4(fog.rgb, saturate(max(amount, 1.0 - exp(min(0.0, above * height.y)))));
}

#ifdef COMPATIBILITY
// This renderer blends encoded numbers. So a colour is premultiplied as the light that it will encode to the right number.
// It encodes with no straight part near black.
const float kBlack = 0.000834;
vec3 lightFor(vec3 color, float alpha) { return pow((toSrgb(color) * alpha + 0.055) / 1.055, vec3(2.4)); }

// It takes colours encoded, and decodes them with a cubic, which this undoes.
vec3 toRenderer(vec3 light) {
  vec3 x = pow(max(light, 0.0), vec3(1.0 / 2.2));
  for (int i = 0; i < 3; i++)
    x -= (x * (x * (x * 0.305306 + 0.682171) + 0.012523) - light) / (x * (x * 0.915918 + 1.364342) + 0.012523);
  return x;
}

// Reinhard's curve, Hable's filmic one and Hill's fit of ACES, as Godot scales them. The last stands in for AgX too.
vec3 toneCurve(vec3 x, vec4 toning) {
  if (toning.x < 1.5) return x * (1.0 + x / (toning.z * toning.z)) / (1.0 + x);
  if (toning.x < 2.5) return (x * (0.88 * x + 0.06) + 0.002) / (x * (0.88 * x + 0.6) + 0.06) - 1.0 / 30.0;
  return (x * (3.24 * x + 0.0442) - 0.00009) / (x * (3.1873 * x + 0.7793) + 0.2381);
}

// The scene's copy has been tone mapped, and what is drawn from it will be again.
vec3 beforeToneMapping(vec3 shown) {
  vec4 toning = viewRow(5);
  if (toning.x < 0.5) return shown / toning.y;
  vec3 wanted = shown * toneCurve(vec3(toning.z), toning), root = vec3(0.0);
  for (int i = 1; i < 13; i++) {
    vec3 next = root + sqrt(toning.z) * exp2(-float(i));
    root = mix(root, next, step(toneCurve(next * next, toning), wanted));
  }
  return root * root / toning.y;
}
#else
vec3 toRenderer(vec3 light) { return light; }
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

  // What lights multiply, and what shows without them.
  vec3 color = clamp(pixel.color.rgb, 0.0, 1e4);
  vec3 albedo = color * pixel.lighting, emission = color - albedo + clamp(pixel.emission, 0.0, 1e4);
  float shine = pixel.lighting;
#ifdef DISTORT
  vec2 source = screenOf(PROJECTION_MATRIX, pixel.position - pixel.shift);
  // Where nothing shifts, what is there stays. Nor may something in front be pulled in.
  alpha *= saturate(2.0 * length((source - SCREEN_UV) * VIEWPORT_SIZE));
  if (SCENE_AT(source).z - pixel.position.z > abs(materialRow(kShadingRow)[kDistortion]) + 0.25) alpha = 0.0;
  ALPHA = alpha;
  emission = textureLod(uSceneColor, source, 0.0).rgb;
  albedo = vec3(0.0);
#ifdef COMPATIBILITY
  emission = beforeToneMapping(lightFor(fromSrgb(emission), 1.0));
#endif
#elif defined(MULTIPLY)
  ALPHA = 1.0;
#ifdef COMPATIBILITY
  emission = fromSrgb(mix(vec3(1.0), toSrgb(albedo + emission), alpha));
#elif defined(MOBILE)
  emission = mix(vec3(1.0), albedo + emission, alpha) * viewRow(5).w;
#else
  emission = mix(vec3(1.0), albedo + emission, alpha);
#endif
  albedo = vec3(0.0);
#elif defined(SUBTRACT)
  ALPHA = alpha;
#elif !defined(SOLID)
  ALPHA = alpha * hiding;
#ifdef COMPATIBILITY
  vec4 fog = fogAt(view, pixel.position);
  FOG = vec4(lightFor(fog.rgb, alpha * hiding), fog.a);
  vec3 scale = (lightFor(albedo + emission, alpha) - kBlack) / max(albedo + emission, 1e-6);
  albedo *= scale;
  emission = emission * scale + kBlack;
  shine *= alpha * alpha;
#elif defined(MOBILE)
  FOG = fogAt(view, pixel.position) * vec4(vec3(alpha * hiding), 1.0);
  albedo *= alpha;
  emission *= alpha;
  shine *= alpha;
#else
  // Fog may lay its colour only over the share that hides the scene. So that share is what Godot multiplies by, after its
  // fog, and the colour is made brighter to match, as far as a half float allows.
  vec3 whole = albedo + emission;
  float share = min(max(hiding, max(max(max(whole.r, whole.g), whole.b), 0.2) / 2000.0), 1.0);
  PREMUL_ALPHA_FACTOR = alpha * share;
  albedo /= share;
  emission /= share;
  shine /= share;
#endif
#endif

#ifdef LIT
  ALBEDO = toRenderer(albedo);
  EMISSION = toRenderer(emission);
  NORMAL = pixel.normal;
  SPECULAR = 0.0;
  ROUGHNESS = 1.0;
  AO = skyShare(pixel);
  mat3 axes = sixWayAxes(view, pixel);
  lResponse = pixel.response * vec4(1.0, 1.0, shine, 1.0);
  lRight = axes[0];
  lUp = axes[1];
  lBehind = axes[2];
  lPositive = pixel.lightPositive;
  lNegative = pixel.lightNegative;
#else
  ALBEDO = toRenderer(albedo + emission);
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
