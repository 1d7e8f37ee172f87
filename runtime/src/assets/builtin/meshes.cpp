// The built-in meshes. Most are a profile turned about Y: u runs round, and v along the profile.
#include <algorithm>
#include <array>
#include <functional>

#include "assets/builtin/builtin.h"
#include "assets/builtin/shaping.h"
#include "assets/normals.h"

namespace motes {
namespace {

using namespace assets;

std::uint32_t nextIndex(const Mesh& mesh) { return static_cast<std::uint32_t>(mesh.vertices.size()); }

void addTriangle(Mesh& mesh, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
  const Vec3 normal = faceNormal(mesh.vertices[a].position, mesh.vertices[b].position, mesh.vertices[c].position);
  if (dot(normal, normal) > 1e-12F) mesh.indices.insert(mesh.indices.end(), {a, b, c});  // Poles leave slivers.
}

void addSquare(Mesh& mesh, Vec3 normal, Vec3 up, float distance) {
  const std::uint32_t first = nextIndex(mesh);
  const Vec3 right = cross(up, normal);
  for (const Vec2 uv : {Vec2{0, 1}, Vec2{1, 1}, Vec2{1, 0}, Vec2{0, 0}}) {
    const Vec3 inPlane = right * (uv.x - 0.5F) + up * (0.5F - uv.y);
    mesh.vertices.push_back({normal * distance + inPlane, normal, uv});
  }
  addTriangle(mesh, first, first + 1, first + 2);
  addTriangle(mesh, first, first + 2, first + 3);
}

void addBand(Mesh& mesh, int sides, int bands, Vec2 from, Vec2 to) {
  addLathe(mesh, sides, bands, [&](float v) {
    return ProfilePoint{{mix(from.x, to.x, v), mix(from.y, to.y, v)}, {from.y - to.y, to.x - from.x}};
  });
}

/// A disc that shows the whole image, as seen from the side that it faces.
void addCap(Mesh& mesh, float height, bool facesUp) {
  const std::uint32_t first = nextIndex(mesh);
  addBand(mesh, 32, 1, {facesUp ? 0 : 0.5F, height}, {facesUp ? 0.5F : 0, height});
  for (MeshVertex& vertex : std::span(mesh.vertices).subspan(first)) {
    vertex.uv = {0.5F + vertex.position.x, 0.5F + (facesUp ? vertex.position.z : -vertex.position.z)};
  }
}

void addFacet(Mesh& mesh, Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 normal = normalized(faceNormal(a, b, c));
  const Vec3 right = normalized(b - a), up = cross(normal, right);
  for (const Vec3 corner : {a, b, c}) {
    mesh.indices.push_back(nextIndex(mesh));
    mesh.vertices.push_back({corner, normal, {0.5F + 0.7F * dot(corner, right), 0.5F - 0.7F * dot(corner, up)}});
  }
}

/// Flat facets between two poles, over uneven rings. Each ring is a distance from the axis and a height.
void addChunk(Mesh& mesh, int sides, std::initializer_list<Vec2> rings, float depth, int seed) {
  std::vector<Vec3> above(sides, Vec3{0.04F, 0.5F, 0}), below(sides);
  const auto join = [&] {
    for (int side = 0; side < sides; ++side) {
      const int next = (side + 1) % sides;
      if (above[side] != above[next]) addFacet(mesh, above[side], below[side], above[next]);
      if (below[side] != below[next]) addFacet(mesh, above[next], below[side], below[next]);
    }
    above = below;
  };
  float twist = 0;
  for (const Vec2 ring : rings) {
    twist += 0.5F;
    for (int side = 0; side < sides; ++side) {
      const float angle = (static_cast<float>(side) + twist + 0.45F * chance(side, ++seed)) / static_cast<float>(sides);
      const float radius = ring.x * mix(0.75F, 1, chance(side, ++seed));
      const float height = ring.y + 0.14F * (chance(side, ++seed) - 0.5F);
      below[side] = {radius * cosine(angle), height, -radius * depth * sine(angle)};
    }
    join();
  }
  below.assign(sides, {-0.05F, -0.5F, 0});
  join();
}

void quad(Mesh& mesh) { addSquare(mesh, {0, 0, 1}, {0, 1, 0}, 0); }

void cube(Mesh& mesh) {
  for (const float sign : {1.F, -1.F}) {
    addSquare(mesh, {sign, 0, 0}, {0, 1, 0}, 0.5F);
    addSquare(mesh, {0, sign, 0}, {0, 0, -sign}, 0.5F);
    addSquare(mesh, {0, 0, sign}, {0, 1, 0}, 0.5F);
  }
}

void sphere(Mesh& mesh) {
  addLathe(mesh, 32, 16, [](float v) {
    const Vec2 normal{sine(v / 2), cosine(v / 2)};
    return ProfilePoint{{normal.x / 2, normal.y / 2}, normal};
  });
}

void tube(Mesh& mesh) { addBand(mesh, 32, 1, {0.5F, 0.5F}, {0.5F, -0.5F}); }

void cylinder(Mesh& mesh) {
  tube(mesh);
  addCap(mesh, 0.5F, true);
  addCap(mesh, -0.5F, false);
}

void cone(Mesh& mesh) {
  addBand(mesh, 32, 4, {0, 0.5F}, {0.5F, -0.5F});
  addCap(mesh, -0.5F, false);
}

void ring(Mesh& mesh) { addBand(mesh, 64, 2, {0.3F, 0}, {0.5F, 0}); }

void disc(Mesh& mesh) { addCap(mesh, 0, true); }

void torus(Mesh& mesh) {
  addLathe(mesh, 40, 12, [](float v) {
    const Vec2 normal{sine(fract(v)), cosine(fract(v))};
    return ProfilePoint{{0.4F + 0.1F * normal.x, 0.1F * normal.y}, normal};
  });
}

void rock(Mesh& mesh) { addChunk(mesh, 6, {{0.4F, 0.36F}, {0.5F, -0.02F}, {0.38F, -0.36F}}, 0.85F, 3); }

void shard(Mesh& mesh) { addChunk(mesh, 4, {{0.2F, 0.08F}, {0.24F, -0.25F}}, 0.55F, 11); }

void figure(Mesh& mesh) { mesh = makeFigure().rest; }

struct Entry {
  BuiltinAsset asset;
  void (*build)(Mesh&);
};

constexpr Entry kEntries[] = {
    {{"builtin:quad", "A square that faces +Z."}, quad},
    {{"builtin:cube", "A cube with the whole image on each face."}, cube},
    {{"builtin:sphere", "A ball. U runs round it and V from the top down."}, sphere},
    {{"builtin:cylinder", "A closed cylinder."}, cylinder},
    {{"builtin:tube", "A cylinder with open ends, for beams and auras. U runs round it and V down."}, tube},
    {{"builtin:cone", "A closed cone that points up."}, cone},
    {{"builtin:ring", "A flat ring that faces up. U runs round it and V outward."}, ring},
    {{"builtin:disc", "A flat disc that faces up and shows the whole image."}, disc},
    {{"builtin:torus", "A thin hoop that lies flat."}, torus},
    {{kFigurePath, "A coloured mannequin that faces +Z. As a shape, it walks on the spot."}, figure},
    {{"builtin:rock", "A faceted lump, for debris."}, rock},
    {{"builtin:shard", "A long splinter, for ice, glass and crystal."}, shard},
};

}  // namespace

void assets::addLathe(Mesh& mesh, int sides, int bands, const std::function<ProfilePoint(float v)>& profile) {
  const std::uint32_t first = nextIndex(mesh), stride = sides + 1;
  for (int band = 0; band <= bands; ++band) {
    const float v = static_cast<float>(band) / static_cast<float>(bands);
    const auto [position, normal] = profile(v);
    for (int side = 0; side <= sides; ++side) {
      const float u = static_cast<float>(side) / static_cast<float>(sides), x = cosine(fract(u)), z = -sine(fract(u));
      mesh.vertices.push_back(
          {{position.x * x, position.y, position.x * z}, normalized({normal.x * x, normal.y, normal.x * z}), {u, v}});
    }
  }
  for (int band = 0; band < bands; ++band) {
    for (int side = 0; side < sides; ++side) {
      const std::uint32_t corner = first + band * stride + side;
      addTriangle(mesh, corner, corner + stride, corner + stride + 1);
      addTriangle(mesh, corner, corner + stride + 1, corner + 1);
    }
  }
}

std::span<const BuiltinAsset> builtinMeshes() {
  static constexpr auto kAssets = [] {
    std::array<BuiltinAsset, std::size(kEntries)> list{};
    std::ranges::transform(kEntries, list.begin(), &Entry::asset);
    return list;
  }();
  return kAssets;
}

Mesh assets::makeBuiltinMesh(std::size_t index) {
  Mesh mesh;
  kEntries[index].build(mesh);
  return mesh;
}

Mesh placeholderMesh() {
  Mesh mesh;
  cube(mesh);
  for (MeshVertex& vertex : mesh.vertices) vertex.color = {1, 0, 1, 1};
  return mesh;
}

}  // namespace motes
