// Godot's plain values, laid out as a build of single precision has them. Vector2 is Vec2, and Vector3 is Vec3.
#pragma once

#include <gdextension_interface.h>

#include <array>
#include <cstdint>

#include "base/vector_math.h"

namespace motes::godot {

using Vector4 = std::array<float, 4>;

/// Godot's colours are sRGB-encoded.
struct SrgbColor {
  float r = 1, g = 1, b = 1, a = 1;

  friend bool operator==(const SrgbColor&, const SrgbColor&) = default;
};

struct Rect2 {
  Vec2 position{}, size{};
};

struct Aabb {
  Vec3 position{}, size{};
};

struct Transform2D {
  Vec2 x{1, 0}, y{0, 1}, origin{};

  Vec2 operator()(Vec2 point) const {
    return {x.x * point.x + y.x * point.y + origin.x, x.y * point.x + y.y * point.y + origin.y};
  }
};

struct Transform3D {
  Axes rows{};
  Vec3 origin{};

  [[nodiscard]] Axes columns() const {
    return {{rows.x.x, rows.y.x, rows.z.x}, {rows.x.y, rows.y.y, rows.z.y}, {rows.x.z, rows.y.z, rows.z.z}};
  }
  Vec3 operator()(Vec3 point) const { return rows.transposed(point) + origin; }
  /// `inner` applies first.
  Transform3D operator*(const Transform3D& inner) const {
    return {{inner.rows(rows.x), inner.rows(rows.y), inner.rows(rows.z)}, (*this)(inner.origin)};
  }
};

using Projection = std::array<float, 16>;

/// Something that a server holds.
enum class Rid : std::uint64_t { None };
/// Names an object, which may have been freed since.
enum class InstanceId : std::uint64_t { None };

/// The variant type of each, and of the packed array of those that have one.
template <class Value>
inline constexpr auto kPlainType = GDEXTENSION_VARIANT_TYPE_NIL;
template <class Item>
inline constexpr auto kPackedType = GDEXTENSION_VARIANT_TYPE_NIL;

// NOLINTBEGIN(bugprone-macro-parentheses): its arguments are a template and a type.
#define MOTES_TYPE(table, Value, name) \
  template <>                          \
  inline constexpr auto table<Value> = GDEXTENSION_VARIANT_TYPE_##name;
MOTES_TYPE(kPlainType, bool, BOOL)
MOTES_TYPE(kPlainType, std::int64_t, INT)
MOTES_TYPE(kPlainType, double, FLOAT)
MOTES_TYPE(kPlainType, Vec2, VECTOR2)
MOTES_TYPE(kPlainType, Vec3, VECTOR3)
MOTES_TYPE(kPlainType, Vector4, VECTOR4)
MOTES_TYPE(kPlainType, SrgbColor, COLOR)
MOTES_TYPE(kPlainType, Rect2, RECT2)
MOTES_TYPE(kPlainType, Aabb, AABB)
MOTES_TYPE(kPlainType, Transform2D, TRANSFORM2D)
MOTES_TYPE(kPlainType, Transform3D, TRANSFORM3D)
MOTES_TYPE(kPlainType, Projection, PROJECTION)
MOTES_TYPE(kPlainType, Rid, RID)
MOTES_TYPE(kPackedType, std::uint8_t, PACKED_BYTE_ARRAY)
MOTES_TYPE(kPackedType, std::int32_t, PACKED_INT32_ARRAY)
MOTES_TYPE(kPackedType, float, PACKED_FLOAT32_ARRAY)
MOTES_TYPE(kPackedType, Vec3, PACKED_VECTOR3_ARRAY)
MOTES_TYPE(kPackedType, SrgbColor, PACKED_COLOR_ARRAY)
#undef MOTES_TYPE
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace motes::godot
