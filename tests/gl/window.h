// A game's own framebuffer, as a test sets it up.
#pragma once

#include <ostream>
#include <thread>

#include "gl/canvas.h"
#include "gl/core/objects.h"

namespace motes::test {

/// An OpenGL function that Motes itself doesn't use.
template <class Signature>
Signature* glFunction(const char* name) {
  return reinterpret_cast<Signature*>(stage::HeadlessContext::getProcAddress(name));
}

inline gl::Enum glError() { return glFunction<gl::Enum()>("glGetError")(); }

/// On a thread of its own, so that the context which the other tests share stays current.
template <class Test>
void withNoContext(Test test) {
  std::thread(test).join();
}

/// A card a metre wide, unless `initial` says more, at a depth.
inline std::string card(const std::string& color, float z, const std::string& more = "",
                        const std::string& initial = "", const std::string& backend = "cpu") {
  return one(square(more), R"("color": )" + color + (initial.empty() ? "" : ", " + initial),
             R"("capacity": 9, "backend": ")" + backend + R"(", "position": [0, 0, )" + std::to_string(z) + "]");
}

struct WindowKind {
  int samples = 0;
  gl::Enum depthFormat = gl::kNone;
  gl::Enum colorFormat = gl::kRgba8;

  friend std::ostream& operator<<(std::ostream& stream, const WindowKind& kind) {
    return stream << kind.samples << " samples, depth format " << std::hex << kind.depthFormat << std::dec;
  }
};

/// 8 bits a channel and 64 pixels square. It is bound while it lives.
class Window {
 public:
  Window(const gl::Api& gl, WindowKind kind)
      : gl_(gl), canvas_(gl.integer(gl::kDrawFramebufferBinding)), color_(gl), depth_(gl), framebuffer_(gl) {
    gl.BindFramebuffer(gl::kFramebuffer, framebuffer_);
    const auto attach = [&](gl::Enum point, gl::Name buffer, gl::Enum format) {
      gl.BindRenderbuffer(gl::kRenderbuffer, buffer);
      gl.RenderbufferStorageMultisample(gl::kRenderbuffer, kind.samples, format, kSide, kSide);
      gl.FramebufferRenderbuffer(gl::kFramebuffer, point, gl::kRenderbuffer, buffer);
    };
    attach(gl::kColorAttachment0, color_, kind.colorFormat);
    if (kind.depthFormat != gl::kNone) attach(gl::kDepthAttachment, depth_, kind.depthFormat);
    if (kind.depthFormat == gl::kDepth24Stencil8)
      gl.FramebufferRenderbuffer(gl::kFramebuffer, gl::kStencilAttachment, gl::kRenderbuffer, depth_);
    EXPECT_EQ(gl.CheckFramebufferStatus(gl::kFramebuffer), gl::kFramebufferComplete);
  }
  ~Window() { gl_.BindFramebuffer(gl::kFramebuffer, canvas_); }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  [[nodiscard]] Shot read(const stage::HeadlessContext& context) const {
    gl_.BindFramebuffer(gl::kDrawFramebuffer, canvas_);
    gl_.BlitFramebuffer(0, 0, kSide, kSide, 0, 0, kSide, kSide, gl::kColorBufferBit, gl::kNearest);
    gl_.BindFramebuffer(gl::kReadFramebuffer, canvas_);
    Shot shot{context.read(), {}};
    gl_.BindFramebuffer(gl::kFramebuffer, framebuffer_);
    return shot;
  }

 private:
  static constexpr int kSide = 64;

  const gl::Api& gl_;
  gl::Name canvas_;
  gl::Renderbuffer color_, depth_;
  gl::Framebuffer framebuffer_;
};

}  // namespace motes::test
