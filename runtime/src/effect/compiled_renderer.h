// What a renderer's declaration leaves for extraction.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>

#include "cpu/executable.h"
#include "motes/draw_list.h"
#include "program/interval_program.h"

namespace motes {

struct MaterialVariation;

/// The order, in its strand, of a draw::ControlPoint that has died since the last step.
inline constexpr float kDeadControlPoint = 3e38F;

/// Tiles that stay where they were laid are counted up to this, and then from 0 again, so that a float holds them well.
/// Times any `uvScale` of two decimals, it is a whole number of repeats.
inline constexpr float kTilePeriod = 1200;

/// The same outputs twice over: for particles as they are stored, and for a moment before the next step.
struct DrawProgram {
  Executable atStep, betweenSteps;
  /// A particle's position and DrawnParticle::radius, from its streams. With none, it may draw anywhere.
  std::optional<IntervalProgram> footprint{};
};

/// An order of birth must fit one float, so it is counted from the coarse index of the emitter's first stored particle.
struct BaseIndex {
  std::uint32_t slot = 0;  ///< The instance's uniform in which extraction puts it.
  std::uint32_t stream = 0;
};

struct CompiledRenderer {
  enum class Kind : std::uint8_t { Sprite, Trail, Ribbon, Mesh, Light };
  enum class Order : std::uint8_t { Depth, NewestOnTop, OldestOnTop };
  static constexpr float kNoGap = 1e18F;

  Kind kind = Kind::Sprite;
  Material material{};                                   ///< A light has none.
  std::shared_ptr<const MaterialVariation> variation{};  ///< Null if all instances have the same material.
  bool setsPixelColor = false;                           ///< Its alpha then needn't be the particle's.

  /// The instance's uniform in which extraction puts the material's index in the list.
  std::uint32_t materialSlot = 0;
  std::optional<BaseIndex> baseIndex{};  ///< If it draws in order of birth.
  int layer = 0;
  float sortBias = 0;
  float linkScale = 1;  ///< With the instance's scale, it multiplies the lengths here and in the material.
  Order order = Order::Depth;
  /// It gives a MeshInstance, a Light or a draw::ControlPoint. For a sprite it gives a Sprite; then a SpriteDetail, if
  /// the material has one. A RingShape follows a ring's MeshInstance. A draw::Birth follows a sprite or a mesh.
  DrawProgram program{};

  /// A mesh's axes are then in the camera's space, and a control point's `side` gives only the width.
  bool facesCamera = false;
  Vec3 pivot{};  ///< Of a mesh.
  int smoothing = 0;
  float maxGap = kNoGap;
  float tileLength = 0;        ///< 0 stretches the texture along the whole strand.
  bool hasFixedTiles = false;  ///< Whether each control point brings its own `along`.
  /// The hidden emitter of a trail's points. `program` gives its heads.
  int pointEmitter = -1;
  DrawProgram pointProgram{};
};

}  // namespace motes
