// Puts the pieces in shaders/godot/ together, with materials printed by the runtime.
#pragma once

#include "engine/object.h"
#include "render/program_sets.h"

namespace motes::godot {

/// What a draw call's instances are. Each has a piece of its own.
enum class Shape : std::uint8_t { Sprites, Meshes, Rings, Decals, Drops, Cubes, Cells };

struct ShaderVariant {
  bool isCanvas = false;
  Shape shape = Shape::Sprites;
  Blend blend = Blend::Alpha;  ///< Alpha stands for Additive and Mixed too.
  bool depthTest = true, isLit = false, isSoft = false;
  std::size_t pages = 1;

  friend bool operator==(const ShaderVariant&, const ShaderVariant&) = default;
};

/// Compiling stalls a frame, so shaders are kept for good, and one serves every material whose program it holds.
class ShaderCache {
 public:
  Rid find(const ShaderVariant& variant, const render::ProgramSet& programs);

 private:
  struct Entry {
    ShaderVariant variant;
    render::ProgramSet programs;
    Object shader;
    Rid rid;
  };

  std::vector<Entry> entries_;
  render::ProgramHistory history_;
};

}  // namespace motes::godot
