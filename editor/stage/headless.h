// OpenGL with no display, through EGL.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "motes/gl.h"

namespace motes::stage {

/// Red, green, blue and alpha, 8 bits each, from the top row down.
struct Picture {
  int width = 0, height = 0;
  std::vector<std::uint8_t> pixels;
};

enum class GlProfile : std::uint8_t { Desktop, Es };

/// A context with a framebuffer of its own. It is current on the thread that made it, for as long as it lives.
class HeadlessContext {
 public:
  static Result<std::unique_ptr<HeadlessContext>> create(GlProfile profile = GlProfile::Desktop);
  ~HeadlessContext();

  [[nodiscard]] static gl::Proc getProcAddress(const char* name);
  /// Binds a framebuffer of this size, with depth, and sets the viewport. False if it is too large.
  bool resize(int width, int height);
  [[nodiscard]] Picture read() const;

 private:
  struct State;
  explicit HeadlessContext(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace motes::stage
