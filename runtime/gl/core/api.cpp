#include "gl/core/api.h"

#include <array>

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
  isUsable = foundAll && integer(kMajorVersion) * 10 + integer(kMinorVersion) >= 33;
  if (!isUsable) return;
  claimContext();
  if (integer(kMajorVersion) < 4) return;
  MOTES_GL_LOAD(BlendEquationSeparatei, )
  MOTES_GL_LOAD(BlendFuncSeparatei, )
  isUsable = foundAll;
}

int Api::integer(Enum name) const {
  int value = 0;
  GetIntegerv(name, &value);
  return value;
}

bool Api::ownsContext() const { return mark_ && mark_->isThere(); }

void Api::claimContext() { mark_ = std::make_shared<const ContextMark>(*this); }

}  // namespace motes::gl
