// Reading textures. Each lies in a page, which it may share: see runtime/src/render/texture_sheet.h. The hardware would
// wrap, clamp and filter across the whole page, so all that is kept within one frame here.
//
// It is written in what Godot's shading language takes too, and needs `readPage` and `gMostTaps`: see pages.glsl.
// A variant defines CONVERTS if a texture may have a flag from kTextureStraightAlpha up. A software renderer runs every
// branch, so it pays for all that is compiled in.

// The rows of render::TextureDescriptor.
struct TextureDescriptor {
  vec4 frame;  // The first frame's corner and size, in texels.
  vec4 page;   // The texels from one frame to the next; the size of a texel in the page's coordinates.
  vec4 mode;   // The page's id, the flipbook's columns, the coarsest level + 16 * the last that parts the frames, flags.
};

// As in runtime/src/render/texture_sheet.h.
const int kTextureRepeats = 1, kTexturePixelated = 2, kTextureStraightAlpha = 4, kTextureEncoded = 8, kTextureGrey = 16,
          kTextureLacksZ = 32, kTextureBottomUp = 64, kTextureSharpAlpha = 128, kTextureSigned = 256;

// The ellipse that a pixel covers, from the texels that a step right and a step up cross: its long axis, and its width.
vec3 footprint(vec2 dx, vec2 dy) {
  vec2 squares = dx * dx + dy * dy;
  float skew = dx.x * dx.y + dy.x * dy.y, lean = 0.5 * (squares.x - squares.y), spread = length(vec2(lean, skew));
  float longest = sqrt(0.5 * (squares.x + squares.y) + spread) + 1e-6;
  vec2 axis = lean > 0.0 ? vec2(lean + spread, skew) : vec2(skew, spread - lean + 1e-9);
  return vec3(axis * (longest / max(length(axis), 1e-12)), abs(dx.x * dy.y - dx.y * dy.x) / longest);
}

// What a format or a game's texture leaves undone.
vec4 convertTexel(vec4 texel, int flags) {
  if ((flags & kTextureSigned) != 0) texel.rg = texel.rg * 0.5 + 0.5;
  if ((flags & kTextureGrey) != 0) texel.rgb = texel.rrr;
  if ((flags & kTextureLacksZ) != 0) texel.b = 0.5 + sqrt(max(0.25 - dot(texel.rg - 0.5, texel.rg - 0.5), 0.0));
  if ((flags & kTextureEncoded) != 0) texel.rgb = fromSrgb(texel.rgb);
  if ((flags & kTextureStraightAlpha) != 0) texel.rgb *= texel.a;
  return texel;
}

// The remainder and the quotient of two whole numbers. Dividing integers is slow on most hardware.
vec2 divided(float number, float divisor) {
  float quotient = floor((number + 0.5) / divisor);
  return vec2(number - quotient * divisor, quotient);
}

// One frame of a texture, from 0 up to its columns times its rows; `dx` and `dy` are dFdx(uv) and dFdy(uv). Colour comes
// in linear light and premultiplied, so that frames can be mixed. Data comes as the file has it.
vec4 sampleSheet(TextureDescriptor descriptor, vec2 uv, float frame, vec2 dx, vec2 dy) {
  int flags = int(descriptor.mode.w), levels = int(descriptor.mode.z);
  bool repeats = (flags & kTextureRepeats) != 0, pixelated = (flags & kTexturePixelated) != 0;
  vec2 size = descriptor.frame.zw, corner = descriptor.frame.xy + descriptor.page.xy * divided(frame, descriptor.mode.y);

  // A long footprint is covered by a row of round ones, so that detail across it is kept.
  vec3 covered = pixelated ? vec3(0) : footprint(dx * size, dy * size);
  float longest = length(covered.xy), taps = clamp(ceil(longest / max(covered.z, 1.0) - 0.25), 1.0, gMostTaps);
  float level = clamp(log2(max(max(longest / taps, covered.z), 1.0)) - 0.001, 0.0, float(levels & 15));
  // Past the level whose texels part the frames exactly, those at an edge hold some of the next frame.
  vec2 margin = min(vec2(exp2(ceil(level)) * (level > float(levels >> 4) ? 1.6 : 0.5)), 0.5 * descriptor.page.xy);

  // The row stays within a frame that doesn't repeat, or a sprite thinner than a pixel would be mostly its clear edge.
  vec2 first = uv * size - 0.5 * covered.xy, last = first + covered.xy;
  if (!repeats && taps > 1.0) {
    first = clamp(first, vec2(0), size);
    last = clamp(last, vec2(0), size);
  }

  // Where a repeating texture's edges meet, a tap has further parts that read the opposite edges: 1 is the part across
  // u, 2 across v, and 3 across both. One loop serves all, so that the compiled shader stays small.
  vec4 sum = vec4(0);
  int part = 0;
  float tap = 0.5;
  while (tap < taps) {
    vec2 at = mix(first, last, tap / taps);
    if (repeats) at = fract(at / size) * size;
    if (pixelated) at = min(floor(at), size - 1.0) + 0.5;
    vec2 opposite = repeats ? max(0.5 - 0.5 * min(at, size - at) / margin, 0.0) : vec2(0);
    vec2 crosses = vec2(ivec2(part & 1, part >> 1)), weight = mix(1.0 - opposite, opposite, crosses);
    at = (corner + clamp(mix(at, size - at, crosses), margin, descriptor.page.xy - margin)) * descriptor.page.zw;
#ifdef CONVERTS
    if ((flags & kTextureBottomUp) != 0) at.y = 1.0 - at.y;
#endif
    sum += readPage(descriptor.mode.x, at, level) * (weight.x * weight.y);
    int seams = int(opposite.x > 0.0) + 2 * int(opposite.y > 0.0);
    part = (part - seams) & seams;
    if (part == 0) tap += 1.0;
  }
  sum /= taps;
#ifdef CONVERTS
#ifdef CUTOUT
  // Mipmaps made elsewhere thin a cut-out away, so its outline comes from the finest level.
  if ((flags & kTextureSharpAlpha) != 0) {
    vec2 at = (corner + clamp((repeats ? fract(uv) : uv) * size, vec2(0.5), size - 0.5)) * descriptor.page.zw;
    if ((flags & kTextureBottomUp) != 0) at.y = 1.0 - at.y;
    vec4 finest = readPage(descriptor.mode.x, at, 0.0);
    float scale = (flags & kTextureStraightAlpha) != 0 ? 1.0 : finest.a / max(sum.a, 1e-5);
    sum = sum.a < 0.02 ? finest : vec4(sum.rgb * scale, finest.a);
  }
#endif
  if (flags >= kTextureStraightAlpha) sum = convertTexel(sum, flags);
#endif
  return sum;
}

vec4 unpremultiplied(vec4 texel) { return vec4(texel.rgb / max(texel.a, 1e-5), texel.a); }

// A flipbook, where the fraction of `frame` is the way to the next.
vec4 sampleFrames(TextureDescriptor descriptor, vec2 uv, float frame, float frames, bool blends, vec2 dx, vec2 dy) {
  frame = max(frame, 0.0);
  // A loop, so that the compiled shader holds sampleSheet once.
  vec4 sum = vec4(0);
  float between = blends ? fract(frame) : 0.0;
  for (int next = 0; next <= int(between > 0.0); ++next)
    sum += sampleSheet(descriptor, uv, divided(floor(frame) + float(next), frames).x, dx, dy) * (next == 0 ? 1.0 - between : between);
  return sum;
}
