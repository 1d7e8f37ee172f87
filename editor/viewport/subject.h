// What a gizmo acts on. It is found from the declarations, so a new shape or module gets gizmos by naming its
// properties as the others do.
#pragma once

#include <QQuaternion>
#include <QVector3D>
#include <optional>
#include <string>
#include <vector>

#include "document/blocks.h"

namespace motes::editor {

template <class Parts>
QVector3D toVector(const Parts& parts) {
  return {static_cast<float>(parts[0]), static_cast<float>(parts[1]), static_cast<float>(parts[2])};
}

/// A vector in the effect: a property, or one of a property's points.
struct Slot {
  Tag block = 0;
  std::string property{};
  int point = -1;
  bool isBox = false;  ///< It is the middle of a fill, a source or a drain, which moves by whole cells.
  friend bool operator==(const Slot&, const Slot&) = default;

  /// None unless it is a constant.
  [[nodiscard]] std::optional<QVector3D> read(const EffectDesc& effect) const;
  /// Rounds it, and leaves alone the parts that haven't changed.
  void write(EffectDesc& effect, const QVector3D& value) const;
};

/// An emitter with its shape, a module that has a place, a grid, or a box in one.
struct Subject {
  Tag owner = 0;
  QVector3D position{};
  QQuaternion rotation{};
  std::optional<Slot> mover{};
  std::optional<Slot> turner{};
  bool turnsDirection = false;  ///< The turner is a direction, such as a vortex's axis, rather than three angles.
  Block geometry{};             ///< What gives it its form and size: a shape, a solid, or the module itself.
  Family geometryFamily = Family::Shape;
  std::vector<Slot> points{};  ///< Places of the geometry, along the subject's own axes.

  [[nodiscard]] QVector3D toWorld(const QVector3D& local) const { return position + rotation * local; }
  [[nodiscard]] bool canResize() const;
  void turn(EffectDesc& effect, const QQuaternion& by) const;
  /// Multiplies its lengths along one of its own axes or, with -1, along all.
  void resize(EffectDesc& effect, int axis, double factor) const;
};

/// For a selected block. One that has no place of its own gives its emitter's.
std::optional<Subject> subjectOf(const EffectDesc& effect, Tag tag);

/// A number that stands for a value: a constant, the far end of a range, a parameter's default.
std::optional<std::array<double, 4>> typicalValue(const EffectDesc& effect, const Block& block, Family family,
                                                  std::string_view property);

}  // namespace motes::editor
