// The order in which a list is drawn, and the moments at which the scene must be copied for those that read it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "motes/draw_list.h"

namespace motes::render {

/// Which of a model's pixels a step draws: see Material::drawsOpaqueFirst.
enum class Pixels : std::uint8_t { All, Opaque, Translucent };

struct Step {
  enum class Kind : std::uint8_t {
    Grids,
    CopyDepth,  ///< What follows reads the depth as it is now.
    CopyColor,
    Batch,        ///< Of DrawList::batches().
    DeviceBatch,  ///< Of those that the GPU has filled.
  };

  Kind kind;
  std::uint32_t index = 0;  ///< Of the batch.
  Pixels pixels = Pixels::All;
  /// For a copy: whether the list has solid parts that the game's own copy of the scene would lack.
  bool followsSolids = false;
};

/// Which batches a plan takes, by Material::blendsInGamma. Grids are linear, unless every material is gamma.
enum class Blending : std::uint8_t { Any, Linear, Gamma };

/// Grids, then all that is solid, then a copy of the scene, and then the rest in the list's order. So distortion bends
/// an effect's own solid parts, decals mark them, and soft particles fade against them.
class PassPlan {
 public:
  /// With no `slice` it takes them all.
  void make(const DrawList& list, std::optional<std::uint32_t> slice, Blending blending);

  /// Empty if there is nothing to draw.
  [[nodiscard]] std::span<const Step> steps() const { return steps_; }
  [[nodiscard]] bool writesDepth() const { return writesDepth_; }

 private:
  struct Draw {
    Step step;
    const Material* material;
  };

  void collect(const DrawList& list, std::optional<std::uint32_t> slice, Blending blending);

  std::vector<Draw> draws_;
  std::vector<Step> steps_;
  bool writesDepth_ = false;
};

/// The list's batches in one slice or, with none, all of them.
std::span<const DrawBatch> batchesOf(const DrawList& list, std::optional<std::uint32_t> slice);

/// A see-through mesh is drawn this many times, each time a shell that is nearer than the last: the backs and then the
/// fronts of its triangles beyond its middle, and then those on this side. That orders a convex shape or a ring
/// rightly.
inline constexpr std::uint32_t kShells = 4;

/// kShells or, where the order of a mesh's triangles doesn't show, 1.
inline std::uint32_t shellsOf(const Material& material) {
  const Blend blend = material.blend;
  const bool showsOrder = blend == Blend::Alpha || blend == Blend::Mixed || blend == Blend::Distort;
  return showsOrder && !material.mesh.empty() ? kShells : 1;
}

}  // namespace motes::render
