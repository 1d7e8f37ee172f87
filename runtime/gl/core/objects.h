// OpenGL objects that delete themselves.
#pragma once

#include <array>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "gl/core/api.h"

namespace motes::gl {

template <auto Generate, auto Delete>
class Object {
 public:
  explicit Object(const Api& gl) : gl_(&gl) { (gl.*Generate)(1, &name_); }
  ~Object() {
    if (name_ != 0 && gl_->ownsContext()) (gl_->*Delete)(1, &name_);
  }
  Object(Object&& other) noexcept : gl_(other.gl_), name_(std::exchange(other.name_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(name_, other.name_);
    return *this;
  }

  operator Name() const { return name_; }

 private:
  const Api* gl_;
  Name name_ = 0;
};

using Buffer = Object<&Api::GenBuffers, &Api::DeleteBuffers>;
using Framebuffer = Object<&Api::GenFramebuffers, &Api::DeleteFramebuffers>;
using Renderbuffer = Object<&Api::GenRenderbuffers, &Api::DeleteRenderbuffers>;
using Sampler = Object<&Api::GenSamplers, &Api::DeleteSamplers>;
using Texture = Object<&Api::GenTextures, &Api::DeleteTextures>;
using VertexArray = Object<&Api::GenVertexArrays, &Api::DeleteVertexArrays>;

/// Binds a texture to a unit. With no sampler, the texture's own settings apply.
void bindTexture(const Api& gl, int unit, Enum target, Name texture, Name sampler = 0);

/// A 2D texture that is clamped, and filtered if its format can be, left bound to unit 0. `pixels` is null or, for a
/// format of bytes, four for each.
Texture makeTexture(const Api& gl, Enum format, int width, int height, const void* pixels = nullptr);

/// A framebuffer with its textures. Making one leaves it bound.
struct RenderTarget {
  RenderTarget(const Api& gl, Enum format, int widthInPixels, int heightInPixels, bool withDepth);

  int width, height;
  Texture color, depth;
  Framebuffer framebuffer;
  bool isComplete = false;
};

/// For a strip of four vertices with no attributes: they cover the viewport, and vScreen runs from 0 to 1 across it.
std::string_view screenVertexShader();

/// Compiles a shader for each stage, and links them. Returns the compiler's message, which is empty if it linked.
std::string linkProgram(const Api& gl, Name program, std::initializer_list<std::pair<Enum, std::string>> stages);

class Program {
 public:
  /// Each stage is its pieces in order, after the version, `defines` and shaders/common.glsl.
  Program(const Api& gl, std::string_view defines, std::initializer_list<std::string_view> vertex,
          std::initializer_list<std::string_view> fragment);
  ~Program() {
    if (gl_.ownsContext()) gl_.DeleteProgram(name_);
  }
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  /// The compiler's message. Empty if it linked.
  [[nodiscard]] const std::string& error() const { return error_; }
  [[nodiscard]] Name name() const { return name_; }
  void use() const { gl_.UseProgram(name_); }

  // Each sets a uniform of the program, which must be in use.
  void set(const char* uniform, int value) const { gl_.Uniform1i(find(uniform), value); }
  void set(const char* uniform, float value) const { gl_.Uniform1f(find(uniform), value); }
  void set(const char* uniform, Vec2 value) const { gl_.Uniform2f(find(uniform), value.x, value.y); }
  void set(const char* uniform, Vec3 value) const { gl_.Uniform3f(find(uniform), value.x, value.y, value.z); }
  void setRgb(const char* uniform, Color value) const { gl_.Uniform3f(find(uniform), value.r, value.g, value.b); }
  void setRows(const char* uniform, const std::array<float, 4>* rows, int count) const;
  void setRow(const char* uniform, const std::array<float, 4>& row) const { setRows(uniform, &row, 1); }
  /// uViewRotation, uEye and uProjection.
  void setCamera(const Camera& camera) const;

 private:
  [[nodiscard]] int find(const char* uniform) const;

  const Api& gl_;
  Name name_;
  std::string error_;
  mutable std::map<std::string, int, std::less<>> locations_;  ///< Asking the driver is slow, above all in a browser.
};

}  // namespace motes::gl
