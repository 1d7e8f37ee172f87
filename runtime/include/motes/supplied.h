// What a game supplies as an effect plays: meshes and points to emit from, and fields to collide with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <variant>

#include "motes/types.h"

namespace motes {

/// The most vertices, triangles or points under one name, and the most samples of a field.
inline constexpr std::size_t kMaxSuppliedElements = std::size_t{1} << 22U;
inline constexpr std::size_t kMaxFieldSamples = std::size_t{1} << 27U;

/// A view of vectors or colours that lie a fixed number of bytes apart, as in a vertex buffer.
template <class Item>
struct Strided {
  Strided() = default;
  /// Of an array, vector or span of them.
  template <class Range>
    requires requires(const Range& items) { std::span<const Item>(items); }
  Strided(const Range& items)
      : Strided(reinterpret_cast<const float*>(std::data(items)), std::size(items), sizeof(Item)) {}
  /// Of one member of each record: `{vertices, &Vertex::position}`. It may be any type that is made of as many floats.
  template <class Range, class Record, class Member>
    requires(sizeof(Member) == sizeof(Item))
  Strided(const Range& records, Member Record::* member)
      : count(std::size(records)), stride(sizeof(*std::data(records))) {
    if (count > 0) first = reinterpret_cast<const float*>(&(std::data(records)->*member));
  }
  Strided(const float* firstPart, std::size_t itemCount, std::size_t strideInBytes)
      : first(firstPart), count(itemCount), stride(strideInBytes) {}

  const float* first = nullptr;
  std::size_t count = 0, stride = 0;
};

/// Either has the game's up axis.
enum class SuppliedSpace {
  World,     ///< It is where the game says, wherever the instance is.
  Instance,  ///< It moves with the instance, and the effect places it as it does any shape or solid.
};

/// Each list but `positions` is empty, or as long as that.
struct SuppliedPoints {
  Strided<Vec3> positions{};
  Strided<Vec3> normals{};     ///< With none, they point up.
  Strided<Vec3> velocities{};  ///< With none, they are there at once, and at rest.
  Strided<Color> colors{};     ///< With none, white.
  SuppliedSpace space = SuppliedSpace::World;
};

/// As SuppliedPoints, joined into triangles.
struct SuppliedMesh {
  Strided<Vec3> positions{};
  /// Three for each triangle, anticlockwise from the front. With none, this is a new pose of the last mesh, which keeps
  /// its triangles, and its colours unless there are new ones.
  std::variant<std::span<const std::uint32_t>, std::span<const std::uint16_t>> indices{};
  Strided<Vec3> normals{};  ///< With none, each triangle has its own.
  /// With none, in a mesh of as many vertices as the last, each travels during the next update from where it was.
  Strided<Vec3> velocities{};
  Strided<Color> colors{};
  SuppliedSpace space = SuppliedSpace::World;
};

/// Ground. All that lies under it is solid, and there is nothing beyond its edges.
struct HeightField {
  /// Row by row. A row runs along x, and the rows follow one another along z, or along y in a world with Z up.
  std::span<const float> heights{};
  int columns = 0, rows = 0;  ///< At least 2 of each.
  Vec2 spacing{1, 1};         ///< Between columns, and between rows.
  Transform transform{};      ///< Its origin is at the first sample, at a height of 0.
  SuppliedSpace space = SuppliedSpace::World;
};

/// A solid of any shape, as distances to its surface that are negative inside it. There is nothing beyond its box.
struct DistanceField {
  std::span<const float> distances{};     ///< Along x, then y, then z, in the units of `spacing`.
  int columns = 0, rows = 0, layers = 0;  ///< At least 2 of each.
  float spacing = 1;
  Transform transform{};  ///< Its origin is at the first sample.
  SuppliedSpace space = SuppliedSpace::World;
};

}  // namespace motes
