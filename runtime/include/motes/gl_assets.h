// How gl::Renderer gets its textures and meshes. motes/gl.h includes this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "motes/language.h"

namespace motes::gl {

struct AssetOptions {
  /// Runs a job on another thread, and returns without waiting. Files are then read and decoded there, so the
  /// FileReader must be safe on any thread, and a renderer's particles are left out until its assets have arrived.
  /// Empty: `draw` and `prepare` do the work themselves.
  std::function<void(std::function<void()> job)> runJob{};
  /// How much to keep of the assets whose effects are gone, the last used first, in case they are loaded again.
  std::size_t spareBytes = 0;
};

/// An AssetOptions::runJob for a game with no job system.
void runOnNewThread(const std::function<void()>& job);

/// A GL_TEXTURE_2D that the game owns. Its filtering and wrapping don't matter, and Motes never changes it.
struct GameTexture {
  std::uint32_t name = 0;
  int width = 0, height = 0;  ///< Texels.
  int levels = 1;             ///< With more than 1, its mipmaps must be complete.
  // These two are ignored where it is a normal map or other data.
  bool readsLinear = false;      ///< Its format is sRGB, or it holds linear light. Otherwise Motes decodes sRGB itself.
  bool isPremultiplied = false;  ///< In linear light.
  bool isBottomUp = false;       ///< Its first row is the picture's last, as in a texture that has been drawn into.
};

struct AssetStats {
  std::size_t residentBytes = 0;  ///< On the GPU now, with the free room in shared pages. Not the game's own textures.
  std::uint64_t uploadedBytes = 0;  ///< Since the renderer was made.
  std::size_t pending = 0;          ///< The assets that jobs have been started for, and that aren't on the GPU yet.
};

}  // namespace motes::gl
