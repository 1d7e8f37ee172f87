#include "gl/compute/compute_api.h"

namespace motes::gl {

ComputeApi::ComputeApi(const GetProcAddress& getProcAddress) : Api(getProcAddress) {
  if (!isUsable || integer(kMajorVersion) * 10 + integer(kMinorVersion) < 43) return;
  hasCompute = true;
#define MOTES_GL_LOAD(name, signature)                                   \
  (name) = reinterpret_cast<decltype(name)>(getProcAddress("gl" #name)); \
  hasCompute = hasCompute && (name) != nullptr;
  MOTES_GL_COMPUTE_FUNCTIONS(MOTES_GL_LOAD)
#undef MOTES_GL_LOAD
}

}  // namespace motes::gl
