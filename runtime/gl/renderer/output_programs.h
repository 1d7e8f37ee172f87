// The programs for each way in which a game has particles finished: with or without fog, and with its own shading.
#pragma once

#include <optional>
#include <string>

#include "gl/renderer/particle_programs.h"

namespace motes::gl {

class OutputPrograms {
 public:
  OutputPrograms(const Api& gl, bool hasFog, std::string shading);

  [[nodiscard]] bool serves(const DrawOptions& options) const {
    return hasFog_ == options.fog.isOn() && shading_ == options.shading.glsl;
  }
  /// Why the game's shading doesn't compile, and so is left out. Empty if it does.
  [[nodiscard]] const std::string& shadingError() const { return shadingError_; }
  [[nodiscard]] bool hasShading() const { return !shading_.empty() && shadingError_.empty(); }
  /// Plain sprites don't know where their pixels are.
  [[nodiscard]] Level leastLevel() const { return hasFog_ || hasShading() ? Level::Unlit : Level::Plain; }

  ParticlePrograms& particles() { return particles_; }
  const Program& grid(CellIndex size);
  /// Lights a liquid's surface.
  const Program& liquid();

 private:
  const Api& gl_;
  bool hasFog_;
  std::string shading_, shadingError_, output_;
  ParticlePrograms particles_;
  std::optional<Program> flat_, cubes_, liquid_;
};

}  // namespace motes::gl
