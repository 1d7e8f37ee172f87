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
    case kRgb565:
    case kRgb8: return {kRgb, kUnsignedByte};
    case kRgb10A2: return {kRgba, kUnsignedInt2101010Rev};
    case kR11FG11FB10F:
    case kRgb16F: return {kRgb, kHalfFloat};
    case kRgba16F: return {kRgba, kHalfFloat};
    case kRg32F: return {kRg, kFloat};
    case kRgb32F: return {kRgb, kFloat};
    case kRgba32F: return {kRgba, kFloat};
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
  for (const Enum filter : {kTextureMinFilter, kTextureMagFilter})
    gl.TexParameteri(kTexture2D, filter, gl.canFilter(format) ? kLinear : kNearest);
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
  const auto sourceOf = [&](std::string_view stage, std::initializer_list<std::string_view> pieces) {
    std::string source = gl.isEs ? "#version 300 es\n" : "#version 330 core\n";
    source.append(shaders::dialect_glsl).append(stage).append(defines).append(shaders::common_glsl);
    for (const std::string_view piece : pieces) source += piece;
    return source;
  };
  error_ = linkProgram(
      gl, name_, {{kVertexShader, sourceOf("#define VERTEX\n", vertex)}, {kFragmentShader, sourceOf("", fragment)}});
}

int Program::find(const char* uniform) const {
  const auto found = locations_.find(std::string_view(uniform));
  return found != locations_.end() ? found->second : locations_[uniform] = gl_.GetUniformLocation(name_, uniform);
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
