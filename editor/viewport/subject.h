// What a gizmo acts on. It is found from the declarations, so a new shape or module gets gizmos by naming its
// properties as the others do.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "document/blocks.h"
#include "stage/vectors.h"

namespace motes::editor {

template <class Parts>
glm::vec3 toVector(const Parts& parts) {
  return {static_cast<float>(parts[0]), static_cast<float>(parts[1]), static_cast<float>(parts[2])};
}

/// A vector in the effect: a property, or one of a property's points.
struct Slot {
  Tag block = 0;
  std::string property{};
  int point = -1;
  bool isBox = false;  ///< It is the middle of a fill, a source or a drain, which moves by whole cells.
  friend bool operator==(const Slot&, const Slot&) = default;

  /// None unless the property is a constant.
  [[nodiscard]] std::optional<glm::vec3> read(const Catalog& catalog, const EffectDesc& effect) const;
  /// Rounds the components that have changed to thousandths, and leaves the others alone.
  void write(const Catalog& catalog, EffectDesc& effect, const glm::vec3& value) const;
};

/// An emitter with its shape, a link, a module that has a position, a grid, or a box in one.
struct Subject {
  const Catalog* catalog = nullptr;
  Tag owner = 0;
  glm::vec3 position{};
  glm::quat rotation = kNoRotation;
  std::optional<Slot> mover{};   ///< The property that the move tool writes.
  std::optional<Slot> turner{};  ///< The property that the turn tool writes.
  bool turnsDirection = false;   ///< The turner is a direction, such as a vortex's axis, rather than three angles.
  Block geometry{};              ///< What gives it its form and size: a shape, a solid, or the module itself.
  Family geometryFamily = Family::Shape;
  std::vector<Slot> points{};  ///< Positions of the geometry, along the subject's own axes.

  [[nodiscard]] glm::vec3 toWorld(const glm::vec3& local) const { return position + rotation * local; }
  [[nodiscard]] bool canResize() const;
  void turn(EffectDesc& effect, const glm::quat& by) const;
  /// Multiplies its lengths along one of its own axes or, with -1, along all.
  void resize(EffectDesc& effect, int axis, double factor) const;
};

/// For a selected block. One that has no position of its own gives its emitter's.
std::optional<Subject> subjectOf(const Catalog& catalog, const EffectDesc& effect, Tag tag);

/// A number that stands for a value: a constant, the far end of a range, a parameter's default, a formula's estimate.
std::optional<std::array<double, 4>> typicalValue(const Catalog& catalog, const EffectDesc& effect, const Block& block,
                                                  Family family, std::string_view property);

}  // namespace motes::editor
