#include "stage/headless.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <optional>

#include "gl/authoring/gl.h"
#include "stage/displays.h"

namespace motes::stage {
namespace {

std::vector<EGLDeviceEXT> listDevices() {
  const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  EGLint count = 0;
  if (!query || query(0, nullptr, &count) != EGL_TRUE || count == 0) return {};
  std::vector<EGLDeviceEXT> devices(count);
  devices.resize(query(count, devices.data(), &count) == EGL_TRUE ? count : 0);
  return devices;
}

std::string_view extensionsOf(EGLDeviceEXT device) {
  const auto query = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
  const char* text = query ? query(device, EGL_EXTENSIONS) : nullptr;
  return text ? text : "";
}

Error failure(const char* cause) { return {{{.file = "EGL", .cause = cause}}}; }

/// Makes a context, and makes it current.
Result<EGLContext> openContext(EGLDisplay display, GlProfile profile) {
  const bool isEs = profile == GlProfile::Es;
  eglBindAPI(isEs ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  // Some drivers give no more than is asked for, and compute needs the later one. A core profile is EGL's default.
  EGLContext context = EGL_NO_CONTEXT;
  for (const int version : isEs ? std::array{31, 30} : std::array{43, 33}) {
    const std::array attributes{EGL_CONTEXT_MAJOR_VERSION, version / 10, EGL_CONTEXT_MINOR_VERSION, version % 10,
                                EGL_NONE};
    if (context == EGL_NO_CONTEXT)
      context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
  }
  if (context == EGL_NO_CONTEXT)
    return failure(isEs ? "the driver has no OpenGL ES 3.0" : "the driver has no OpenGL 3.3");
  if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE) return context;
  eglDestroyContext(display, context);
  return failure("the driver can't draw without a window");
}

}  // namespace

struct HeadlessContext::State {
  EGLDisplay display;
  EGLContext context;
  gl::Api api{getProcAddress};
  std::optional<gl::RenderTarget> target{};
};

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create(GlProfile profile) {
  const std::vector<EGLDeviceEXT> devices = listDevices();
  std::vector<std::string_view> extensions(devices.size());
  std::ranges::transform(devices, extensions.begin(), extensionsOf);
  Error error = failure("no driver can draw without a display; on Debian, install libegl-mesa0 and libgl1-mesa-dri");
  for (const std::optional<std::size_t> device : displaysToTry(extensions)) {
    EGLDisplay display = device ? eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[*device], nullptr)
                                : eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) != EGL_TRUE) continue;
    const Result<EGLContext> context = openContext(display, profile);
    if (!context) {
      error = context.error();
      continue;
    }
    std::unique_ptr<HeadlessContext> made(new HeadlessContext(std::make_unique<State>(State{display, *context})));
    if (made->state_->api.isUsable) return made;
    error = failure("the driver lacks functions of its version of OpenGL");
  }
  return error;
}

HeadlessContext::HeadlessContext(std::unique_ptr<State> state) : state_(std::move(state)) {}

// The display stays open, since the whole process shares it.
HeadlessContext::~HeadlessContext() {
  EGLDisplay display = state_->display;
  EGLContext context = state_->context;
  state_.reset();
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display, context);
}

gl::Proc HeadlessContext::getProcAddress(const char* name) { return eglGetProcAddress(name); }

bool HeadlessContext::resize(int width, int height) {
  const gl::Api& api = state_->api;
  if (std::min(width, height) < 1 || std::max(width, height) > api.integer(gl::kMaxTextureSize)) return false;
  state_->target.emplace(api, gl::kRgba8, width, height, true);
  api.Viewport(0, 0, width, height);
  return state_->target->isComplete;
}

Picture HeadlessContext::read() const {
  if (!state_->target) return {};
  const int width = state_->target->width, height = state_->target->height;
  const std::ptrdiff_t stride = std::ptrdiff_t{4} * width;
  Picture picture{width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(stride * height))};
  std::uint8_t* rows = picture.pixels.data();
  state_->api.ReadPixels(0, 0, width, height, gl::kRgba, gl::kUnsignedByte, rows);
  for (int y = 0; y < height / 2; ++y)
    std::swap_ranges(rows + y * stride, rows + (y + 1) * stride, rows + (height - 1 - y) * stride);
  return picture;
}

}  // namespace motes::stage
