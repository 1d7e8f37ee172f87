#include "gl/core/api.h"

#include <array>
#include <string>

namespace motes::gl {

/// An object that can be told from any other of the same name, since OpenGL has no way to ask which context is
/// current. It is a sampler, which can be read without binding it, and its limits hold this object's address.
class Api::ContextMark {
 public:
  explicit ContextMark(const Api& gl)
      : isSampler_(gl.IsSampler), getParameter_(gl.GetSamplerParameterfv), delete_(gl.DeleteSamplers) {
    gl.GenSamplers(1, &sampler_);
    for (std::size_t i = 0; i < kLimits.size(); ++i) gl.SamplerParameterf(sampler_, kLimits[i], partOfAddress(i));
  }
  ~ContextMark() {
    if (isThere()) delete_(1, &sampler_);
  }
  ContextMark(const ContextMark&) = delete;
  ContextMark& operator=(const ContextMark&) = delete;

  [[nodiscard]] bool isThere() const {
    if (isSampler_(sampler_) == 0) return false;
    for (std::size_t i = 0; i < kLimits.size(); ++i) {
      float limit = 0;
      getParameter_(sampler_, kLimits[i], &limit);
      if (limit != partOfAddress(i)) return false;
    }
    return true;
  }

 private:
  static constexpr std::array kLimits{kTextureMinLod, kTextureMaxLod};

  /// 24 bits, which a float holds exactly.
  [[nodiscard]] float partOfAddress(std::size_t part) const {
    return static_cast<float>(reinterpret_cast<std::uintptr_t>(this) >> (24 * part) & 0xffffffU);
  }

  decltype(Api::IsSampler) isSampler_;
  decltype(Api::GetSamplerParameterfv) getParameter_;
  decltype(Api::DeleteSamplers) delete_;
  Name sampler_ = 0;
};

Api::Api(const GetProcAddress& getProcAddress) {
  if (!getProcAddress) return;
  bool foundAll = true;
  MOTES_GL_FUNCTIONS(MOTES_GL_LOAD)
  // Some loaders give an address for any name, so the version has to be asked too.
  const char* versionText = foundAll ? GetString(kVersion) : nullptr;
  if (!versionText) return;
  isEs = std::string_view(versionText).starts_with("OpenGL ES");
  version = integer(kMajorVersion) * 10 + integer(kMinorVersion);
  if (version < (isEs ? 30 : 33)) return;
  if (isEs) {
    MOTES_GL_ES_FUNCTIONS(MOTES_GL_LOAD)
  } else {
    MOTES_GL_DESKTOP_FUNCTIONS(MOTES_GL_LOAD)
  }
  if (version >= 32) {
    MOTES_GL_LATER_ES_FUNCTIONS(MOTES_GL_LOAD)
  } else {
    loadIndexedExtension(getProcAddress);
  }
  if (version >= (isEs ? 32 : 40)) {
    MOTES_GL_BLEND_FUNCTIONS(MOTES_GL_LOAD)
  }
  isUsable = foundAll;
  if (!isUsable) return;
  findAbilities();
  claimContext();
}

/// Motes needs none of it, but must put back what a game has set with it.
void Api::loadIndexedExtension(const GetProcAddress& getProcAddress) {
  for (const std::string vendor : {"OES", "EXT"}) {
    if (!hasExtension("GL_" + vendor + "_draw_buffers_indexed")) continue;
    bool foundAll = true;
    const auto load = [&]<class Function>(Function& function, const std::string& name) {
      function = reinterpret_cast<Function>(getProcAddress(name.c_str()));
      foundAll = foundAll && function != nullptr;
    };
    load(ColorMaski, "glColorMaski" + vendor);
    load(Disablei, "glDisablei" + vendor);
    load(Enablei, "glEnablei" + vendor);
    load(IsEnabledi, "glIsEnabledi" + vendor);
    load(BlendEquationSeparatei, "glBlendEquationSeparatei" + vendor);
    load(BlendFuncSeparatei, "glBlendFuncSeparatei" + vendor);
    if (foundAll) return;
    ColorMaski = nullptr;
    BlendFuncSeparatei = nullptr;
  }
}

void Api::findAbilities() {
  rendersFloats = version >= 32 || hasExtension("GL_EXT_color_buffer_float");
  rendersHalfFloats = rendersFloats || hasExtension("GL_EXT_color_buffer_half_float");
  filtersFloats_ = !isEs || hasExtension("GL_OES_texture_float_linear");
  hasSrgbSwitch_ = !isEs || hasExtension("GL_EXT_sRGB_write_control");
  drawBufferCount = integer(kMaxDrawBuffers);
  if (!isEs || hasExtension("GL_EXT_clip_cull_distance") || hasExtension("GL_WEBGL_clip_cull_distance"))
    clipDistanceCount = integer(kMaxClipDistances);
}

bool Api::hasExtension(std::string_view name) const {
  for (int i = integer(kNumExtensions) - 1; i >= 0; --i) {
    const char* extension = GetStringi(kExtensions, i);
    if (extension && name == extension) return true;
  }
  return false;
}

bool Api::hasSwitch(Enum capability) const {
  switch (capability) {
    case kFramebufferSrgb: return hasSrgbSwitch_;
    case kSampleMask: return version >= 31;
    case kColorLogicOp:
    case kMultisample:
    case kPrimitiveRestart:
    case kSampleAlphaToOne: return !isEs;
    default: return true;
  }
}

void Api::set(Enum capability, bool enabled) const {
  if (hasSwitch(capability)) (enabled ? Enable : Disable)(capability);
}

bool Api::isOn(Enum capability) const {
  if (hasSwitch(capability)) return IsEnabled(capability) != 0;
  return capability == kFramebufferSrgb || capability == kMultisample;
}

bool Api::canFilter(Enum format) const {
  switch (format) {
    case kRg32F:
    case kRgb32F:
    case kRgba32F: return filtersFloats_;
    // Depth is never to be mixed, and ES can't.
    case kDepthComponent16:
    case kDepthComponent24:
    case kDepthComponent32:
    case kDepthComponent32F:
    case kDepth24Stencil8:
    case kDepth32FStencil8: return false;
    default: return true;
  }
}

int Api::integer(Enum name) const {
  int value = 0;
  GetIntegerv(name, &value);
  return value;
}

bool Api::ownsContext() const { return mark_ && mark_->isThere(); }

void Api::claimContext() { mark_ = std::make_shared<const ContextMark>(*this); }

}  // namespace motes::gl
