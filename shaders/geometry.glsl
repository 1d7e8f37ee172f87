// Where the vertices of sprites, ribbons, rings, meshes and decals go, in the camera's space.
//
// The OpenGL renderer and the Godot add-on both use this, so it is written in what Godot's shading language takes too:
// it reads no uniform, converts no number implicitly, and indexes a vector only by a constant.
// runtime/src/render/triangles/ does the same on the CPU.

// How much of a particle is added to the scene and doesn't cover it. `mixed` is its record's `additive`.
float additiveShare(float blend, float mixed) { return int(blend) == kMixed ? mixed : float(int(blend) == kAdditive); }

struct Corner {
  vec3 position;
  vec3 normal;
  vec3 uv;  // v is measured from the middle and scaled by z, which keeps a tapering ribbon's texture straight.
};

// One edge of a motes::RibbonPoint. `edge` is -0.5 or 0.5.
Corner ribbonCorner(vec3 middle, vec3 side, float along, float edge, bool isOrthographic) {
  float width = max(length(side), 1e-6);
  vec3 position = middle + side * (2.0 * edge);
  return Corner(position, towardsEyeFrom(position, isOrthographic) + side * (1.5 * edge / width),
                vec3(along, -edge * width, width));
}

// A particle's orientation: radians about X, then Y, then Z.
mat3 rotationBy(vec3 angles) {
  vec3 s = sin(angles), c = cos(angles);
  return mat3(vec3(c.z, s.z, 0.0), vec3(-s.z, c.z, 0.0), vec3(0.0, 0.0, 1.0)) *
         mat3(vec3(c.y, 0.0, -s.y), vec3(0.0, 1.0, 0.0), vec3(s.y, 0.0, c.y)) *
         mat3(vec3(1.0, 0.0, 0.0), vec3(0.0, c.x, s.x), vec3(0.0, -s.x, c.x));
}

// A motes::Sprite, with what its material adds.
struct Sprite {
  vec3 middle;  // In the camera's space.
  vec2 size;
  float rotation;
  int facing;
  vec3 up;  // These two are as its SpriteDetail has them.
  vec3 right;
  vec2 pivot;
  float leastSize;  // The material's `minPixels`, in metres at the sprite's distance.
  float cameraOffset;
};

// `corner` is -0.5 or 0.5 each way. motes::Facing describes the facings.
Corner spriteCorner(Sprite sprite, vec2 corner, mat3 viewRotation, bool isOrthographic) {
  vec3 toEye = towardsEyeFrom(sprite.middle, isOrthographic), axis = viewRotation * sprite.up;
  vec3 right = vec3(1.0, 0.0, 0.0), up = vec3(0.0, 1.0, 0.0);
  float stretch = 0.0;
  if (sprite.facing == kPlane) {
    right = viewRotation * sprite.right;
    up = axis;
  } else if (sprite.facing == kAxis) {
    up = axis;
    right = normalizeOr(cross(up, toEye), right);
  } else if (sprite.facing == kEye) {
    right = normalizeOr(cross(axis, toEye), right);
    up = cross(toEye, right);
  } else if (sprite.facing == kVelocity) {
    vec3 seen = axis - toEye * dot(axis, toEye);
    stretch = length(seen);
    // The nudge stands a particle upright when it has never moved, or flies straight at the eye.
    right = normalizeOr(cross(seen / max(length(axis), 1e-20) + vec3(0.0, 1e-4, 0.0), toEye), right);
    up = cross(toEye, right);
  }

  vec2 size = sign(sprite.size) * max(abs(sprite.size), sprite.leastSize);
  float sine = sin(sprite.rotation), cosine = cos(sprite.rotation);
  mat2 turn = mat2(vec2(cosine, sine), vec2(-sine, cosine));
  vec2 offset = turn * ((corner - sprite.pivot) * size);
  vec3 position = sprite.middle + right * offset.x + up * offset.y;
  if (sprite.facing == kVelocity) {
    // However it is turned, it is stretched along its velocity, and `minPixels` counts that stretch.
    mat3 frame = mat3(right, up, toEye), tilt = mat3(1.0);
    if (sprite.right != vec3(0.0)) tilt = rotationBy(sprite.right);
    vec2 shares = abs(vec2(tilt[0].y, tilt[1].y) * turn);
    float extent = dot(shares, abs(size)), stretched = max(dot(shares, abs(sprite.size)) + stretch, extent);
    vec3 scale = vec3(1.0, extent > 1e-9 ? stretched / extent : 1.0, 1.0);
    position = sprite.middle + frame * (tilt * vec3(offset, 0.0) * scale);
    right = frame * tilt[0];
    up = frame * tilt[1];
  }

  // Sliding along the lines of sight changes the depth and nothing else.
  if (isOrthographic) {
    position.z += sprite.cameraOffset;
  } else {
    position *= max(1.0 - sprite.cameraOffset / max(length(sprite.middle), 1e-6), 0.25);
  }

  // A billboard stands for something round, so it is lit as a dome.
  vec2 lean = sprite.facing == kPlane ? vec2(0.0) : turn * (corner * sign(size)) * 2.5;
  vec3 face = cross(right, up);
  return Corner(position, (dot(face, toEye) < 0.0 ? -face : face) + right * lean.x + up * lean.y,
                vec3(corner.x + 0.5, -corner.y, 1.0));
}

// Cofactors carry a mesh's normal through an uneven scale, and still work when one side is flattened to nothing.
vec3 transformNormal(mat3 axes, vec3 normal) {
  mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  return normalizeOr(cofactors * normal, vec3(0.0, 0.0, 1.0)) * (dot(cofactors[0], axes[0]) < 0.0 ? -1.0 : 1.0);
}

// In the ring's own space.
struct RingVertex {
  vec3 position;
  vec3 normal;
  int circle;  // 0 is the outer one, 1 the middle one and 2 the inner one.
  vec2 u;      // u times the radius, and the radius. Their ratio runs straight across a tapering piece.
};

// A circle's radius and height.
vec2 ringProfile(vec4 radii, vec4 heights, int circle) {
  return circle == 0 ? vec2(radii.x, heights.x) : (circle == 1 ? vec2(radii.y, heights.y) : vec2(radii.z, heights.z));
}

// From the first two rows of a motes::RingShape, which end with the start and the sweep.
RingVertex ringVertex(vec4 radii, vec4 heights, vec2 uv) {
  int circle = int(uv.y * 2.0 + 0.5);
  float angle = radii.w + uv.x * heights.w;
  vec3 outwards = vec3(cos(angle), 0.0, -sin(angle));
  vec2 profile = ringProfile(radii, heights, circle);
  vec2 slope = ringProfile(radii, heights, max(circle - 1, 0)) - ringProfile(radii, heights, min(circle + 1, 2));
  if (slope == vec2(0.0)) slope = vec2(radii.x - radii.z, heights.x - heights.z);
  return RingVertex(outwards * profile.x + vec3(0.0, profile.y, 0.0),
                    normalizeOr(vec3(0.0, slope.x, 0.0) - outwards * slope.y, vec3(0.0, 1.0, 0.0)), circle,
                    vec2(uv.x, 1.0) * max(profile.x, 1e-4));
}

// The three whole sides of a decal's box. `quad` has its sprite's width, height and rotation.
mat3 decalBox(vec3 right, vec3 up, vec3 depth, vec3 quad) {
  float sine = sin(quad.z), cosine = cos(quad.z);
  return mat3((right * cosine + up * sine) * quad.x, (up * cosine - right * sine) * quad.y, depth);
}
