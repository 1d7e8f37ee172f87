// All that a View knows of a model. The web player has a View too, and so links none of the code for models.
#pragma once

#include <functional>

#include "motes/gl.h"

namespace motes::gl {
struct Api;
}

namespace motes::stage {

class Drawable {
 public:
  /// Draws the pose of that time, with the program that is in use.
  using Painter = std::function<void(float seconds)>;

  virtual ~Drawable() = default;
  /// Puts it into the current context. The painter must not outlive it.
  [[nodiscard]] virtual Painter upload(const gl::Api& api, const gl::GetProcAddress& getProcAddress) const = 0;
};

}  // namespace motes::stage
