#include "gl/core/objects.h"

#include <algorithm>

#include "shader_sources.h"

namespace motes::gl {
namespace {

/// A driver's log on one line.
template <class GetLog>
std::string readLog(GetLog getLog, Name object) {
  std::string log(1024, '\0');
  int length = 0;
  getLog(object, static_cast<int>(log.size()), &length, log.data());
  log.resize(static_cast<std::size_t>(length));
  std::ranges::replace(log, '\n', ' ');
  log.erase(log.find_last_not_of(' ') + 1);
  return log.empty() ? "the driver gave no reason" : log;
}

/// The layout and type that go with an internal format, even where there are no pixels to give.
std::pair<Enum, Enum> transferOf(Enum format) {
  switch (format) {
    case kDepthComponent16:
    case kDepthComponent24:
    case kDepthComponent32: return {kDepthComponent, kUnsignedInt};
    case kDepthComponent32F: return {kDepthComponent, kFloat};
    case kDepth24Stencil8: return {kDepthStencil, kUnsignedInt248};
    case kDepth32FStencil8: return {kDepthStencil, kFloat32UnsignedInt248Rev};
    default: return {kRgba, kUnsignedByte};
  }
}

}  // namespace

void bindTexture(const Api& gl, int unit, Enum target, Name texture, Name sampler) {
  gl.ActiveTexture(kTexture0 + unit);
  gl.BindTexture(target, texture);
  gl.BindSampler(unit, sampler);
}

Texture makeTexture(const Api& gl, Enum format, int width, int height, const void* pixels) {
  Texture texture(gl);
  const auto [layout, type] = transferOf(format);
  bindTexture(gl, 0, kTexture2D, texture);
  gl.TexImage2D(kTexture2D, 0, static_cast<int>(format), width, height, 0, layout, type, pixels);
  for (const Enum filter : {kTextureMinFilter, kTextureMagFilter}) gl.TexParameteri(kTexture2D, filter, kLinear);
  for (const Enum wrap : {kTextureWrapS, kTextureWrapT}) gl.TexParameteri(kTexture2D, wrap, kClampToEdge);
  return texture;
}

RenderTarget::RenderTarget(const Api& gl, Enum format, int widthInPixels, int heightInPixels, bool withDepth)
    : width(widthInPixels),
      height(heightInPixels),
      color(makeTexture(gl, format, width, height)),
      depth(withDepth ? makeTexture(gl, kDepthComponent32F, width, height) : Texture(gl)),
      framebuffer(gl) {
  gl.BindFramebuffer(kFramebuffer, framebuffer);
  gl.FramebufferTexture2D(kFramebuffer, kColorAttachment0, kTexture2D, color, 0);
  if (withDepth) gl.FramebufferTexture2D(kFramebuffer, kDepthAttachment, kTexture2D, depth, 0);
  isComplete = gl.CheckFramebufferStatus(kFramebuffer) == kFramebufferComplete;
}

void TextureBuffer::upload(const Api& gl, int unit, const void* data, std::size_t bytes) const {
  gl.BindBuffer(kArrayBuffer, buffer);
  gl.BufferData(kArrayBuffer, static_cast<Size>(bytes), data, kStreamDraw);
  bindTexture(gl, unit, kTextureBuffer, texture);
  gl.TexBuffer(kTextureBuffer, kRgba32F, buffer);
}

std::string_view screenVertexShader() { return shaders::screen_vert; }

std::string linkProgram(const Api& gl, Name program, std::initializer_list<std::pair<Enum, std::string>> stages) {
  std::string error;
  int succeeded = 0;
  for (const auto& [stage, source] : stages) {
    const Name shader = gl.CreateShader(stage);
    const char* text = source.c_str();
    gl.ShaderSource(shader, 1, &text, nullptr);
    gl.CompileShader(shader);
    gl.GetShaderiv(shader, kCompileStatus, &succeeded);
    if (succeeded == 0) error = readLog(gl.GetShaderInfoLog, shader);
    gl.AttachShader(program, shader);
    gl.DeleteShader(shader);
  }
  if (!error.empty()) return error;
  gl.LinkProgram(program);
  gl.GetProgramiv(program, kLinkStatus, &succeeded);
  return succeeded == 0 ? readLog(gl.GetProgramInfoLog, program) : "";
}

Program::Program(const Api& gl, std::string_view defines, std::initializer_list<std::string_view> vertex,
                 std::initializer_list<std::string_view> fragment)
    : gl_(gl), name_(gl.CreateProgram()) {
  const auto sourceOf = [&](std::string source, std::initializer_list<std::string_view> pieces) {
    source.append(defines).append(shaders::common_glsl);
    for (const std::string_view piece : pieces) source += piece;
    return source;
  };
  error_ = linkProgram(gl, name_,
                       {{kVertexShader, sourceOf("#version 330 core\n#define VERTEX\n", vertex)},
                        {kFragmentShader, sourceOf("#version 330 core\n", fragment)}});
}

void Program::setRows(const char* uniform, const std::array<float, 4>* rows, int count) const {
  if (count > 0) gl_.Uniform4fv(find(uniform), count, rows->data());
}

void Program::setCamera(const Camera& camera) const {
  const Matrix& view = camera.view;
  const std::array rotation{view[0], view[1], view[2], view[4], view[5], view[6], view[8], view[9], view[10]};
  gl_.UniformMatrix3fv(find("uViewRotation"), 1, 0, rotation.data());
  gl_.UniformMatrix4fv(find("uProjection"), 1, 0, camera.projection.data());
  set("uEye", camera.position());
}

}  // namespace motes::gl
