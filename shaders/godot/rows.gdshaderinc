// What every shader in Godot starts with. runtime/godot/paint/shaders.cpp puts the pieces together.
//
// A piece for the shape defines `placeVertex` and `shadePixel`, and one for 3D or 2D calls them. Both work in the camera's
// space. Only Godot's entry points can see its built-ins or write a varying, so all else goes through structs.
// `instance` is a keyword here, so an instance is a `copy`.

uniform sampler2D uRows : filter_nearest, repeat_disable;
uniform vec4 uFirstRows;    // The first rows of the records, their details or ring shapes, the ribbon points and the materials.
uniform vec4 uSettings;  // Of a decal or a liquid; and in w, a render::Pixels.
uniform vec4 uShells;    // A mesh's middle, and how many instances each record has.
uniform vec4 uView;      // See spatial.gdshaderinc and canvas.gdshaderinc.

varying vec4 vTint;
varying vec4 vUv;        // With the erosion.
varying vec4 vPosition;  // With the additive share.
varying vec4 vNormal;    // With how much nearer it is than a mesh's middle.
varying vec4 vSurface;
varying vec4 vCustom;
varying flat vec4 vMode;

vec4 rowOf(sampler2D table, int row) { return texelFetch(table, ivec2(row & 1023, row >> 10), 0); }
vec4 rowAt(int row) { return texelFetch(uRows, ivec2(row & 1023, row >> 10), 0); }

#ifdef CANVAS
// A part is one node's share of a draw call. Its three rows are its uFirstRows; the first row of its lights, and how many
// there are; and the ambient colour. uView.x is the first of those or, if uView.y says that there are several parts, of
// a table. This gives a copy's part, and its index in that.
ivec2 partOf(int copy) {
  if (uView.y == 0.0) return ivec2(int(uView.x), copy);
  vec4 pair = rowAt(int(uView.x) + (copy >> 1));
  return ivec2((copy & 1) == 0 ? pair.xy : pair.zw);
}
vec4 firstRowsOf(int copy) { return rowAt(partOf(copy).x); }
int indexOf(int copy) { return partOf(copy).y; }
#else
vec4 firstRowsOf(int copy) { return uFirstRows; }
int indexOf(int copy) { return copy; }
#endif

struct View {
  mat3 rotation;
  vec3 eye;
  bool isOrthographic;
  float pixelSize;  // Metres, at a distance of one.
};

struct Vertex {
  vec3 position;
  vec3 normal;
  vec3 uv;  // v is measured from the middle and scaled by z, which keeps a tapering ribbon's texture straight.
  vec4 tint;
  vec4 surface;  // uv offset, life, age.
  vec4 custom;
  float erosion;
  float additive;
  float middle;
  vec4 mode;  // The material's first row, the frame, the copy, and one for the shape. It is not interpolated.
};

// What a pixel needs of the scene behind it.
struct Scene {
  vec3 position;  // Far away if there is nothing.
  vec2 screen;
};

struct Pixel {
  vec4 color;  // Linear and not premultiplied. It is discarded if alpha is 0.
  vec3 emission;
  vec3 position;
  vec3 normal;
  vec3 shift;
  float additive;
  float lighting;
  float occlusion;
  vec4 response;  // How far light wraps round, the six-way share, the highlight and the roughness.
  vec3 right;
  vec3 up;
  vec3 lightPositive;
  vec3 lightNegative;
};

Vertex blankVertex() {
  return Vertex(vec3(0.0, 0.0, 1.0), vec3(0.0, 0.0, 1.0), vec3(0.0, 0.0, 1.0), vec4(1.0), vec4(0.0), vec4(0.0), 0.0, 0.0, 0.0, vec4(0.0));
}

Pixel plainPixel(vec4 color, Vertex vertex) {
  return Pixel(color, vec3(0.0), vertex.position, normalizeOr(vertex.normal, vec3(0.0, 0.0, 1.0)), vec3(0.0), vertex.additive,
               0.0, 1.0, vec4(0.0, 0.0, 0.0, 1.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
}

Vertex interpolatedVertex() {
  return Vertex(vPosition.xyz, vNormal.xyz, vUv.xyz, max(vTint, vec4(0.0)), vSurface, vCustom, vUv.w, vPosition.w, vNormal.w, vMode);
}

#define PASS_VERTEX(v) vTint = v.tint; vUv = vec4(v.uv, v.erosion); vPosition = vec4(v.position, v.additive); vNormal = vec4(v.normal, v.middle); vSurface = v.surface; vCustom = v.custom

// Subtracting the eye first keeps the precision of positions far from the origin.
vec3 toView(View view, vec3 position) { return view.rotation * (position - view.eye); }

vec3 towardsEye(View view, vec3 position) { return towardsEyeFrom(position, view.isOrthographic); }

vec2 cornerOf(int index) { return vec2(ivec2(index & 1, (index >> 1) & 1)); }

// The shares of a light that a pixel scatters and mirrors, as in shaders/lighting.glsl.
vec2 reflected(vec3 normal, vec4 response, mat3 axes, vec3 positive, vec3 negative, vec3 toEye, vec3 toLight) {
  float facing = dot(normal, toLight);
  float diffuse = saturate(mix(facing, 1.0, response.x));
  if (response.y > 0.0) {
    vec3 way = toLight * axes;
    diffuse = dot(way * way, mix(negative, positive, step(0.0, way)));
  }
  // A dielectric reflects 4%.
  return vec2(diffuse, response.z * 0.01 * glint(normal, toEye, toLight, response.w) * saturate(facing));
}

// The quad's right, its top and the way behind it.
mat3 sixWayAxes(View view, Pixel pixel) {
  vec3 front = cross(pixel.right, pixel.up);
  return mat3(pixel.right, pixel.up, dot(front, towardsEye(view, pixel.position)) < 0.0 ? front : -front);
}

// The sky lights six-way smoke from every side.
float skyShare(Pixel pixel) {
  return pixel.occlusion * mix(1.0, dot(pixel.lightPositive + pixel.lightNegative, vec3(1.0 / 6.0)), pixel.response.y);
}
