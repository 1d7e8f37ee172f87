// Sprites of different materials share a draw call, so one shader has to hold all their programs. This chooses which.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "motes/draw_list.h"

namespace motes::render {

/// In order of id, with none twice.
class ProgramSet {
 public:
  /// A material with no program adds nothing.
  void add(const Material& material) { add(material.program); }
  void add(const std::shared_ptr<const MaterialProgram>& program);
  void clear() { programs_.clear(); }
  [[nodiscard]] bool includes(const ProgramSet& other) const;
  [[nodiscard]] std::span<const std::shared_ptr<const MaterialProgram>> programs() const { return programs_; }

  /// Defines `bool runPixelProgram(PixelInputs, inout PixelOutputs)`, or `runVertexProgram`, which is false for a
  /// material that has none of these. It needs the prelude, and `bool runs(int low, int high)`: whether the material
  /// has that programKey.
  [[nodiscard]] std::string print(MaterialStage stage) const;
  [[nodiscard]] bool movesVertices() const;

 private:
  std::vector<std::shared_ptr<const MaterialProgram>> programs_;
};

/// 48 bits of a program's id, as two whole numbers that floats can hold. No program gives zeros.
Vec2 programKey(std::uint64_t id);

/// Chooses what a new shader holds. A small shader is quick to compile and to run, but a shader for each mixture of
/// effects would stall a game again and again. So a new program gets a shader with just what is needed then, and a new
/// mixture of known ones gets a shader with them all.
class ProgramHistory {
 public:
  /// `isAhead` is for loading time: what is compiled then serves every mixture.
  ProgramSet choose(const ProgramSet& needed, bool isAhead);

 private:
  ProgramSet known_;
};

}  // namespace motes::render
