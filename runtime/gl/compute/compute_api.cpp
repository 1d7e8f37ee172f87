#include "gl/compute/compute_api.h"

namespace motes::gl {

ComputeApi::ComputeApi(const GetProcAddress& getProcAddress) : Api(getProcAddress) {
  if (!isUsable || version < (isEs ? 31 : 43)) return;
  bool foundAll = true;
  MOTES_GL_COMPUTE_FUNCTIONS(MOTES_GL_LOAD)
  if (!isEs) {
    MOTES_GL_DESKTOP_COMPUTE_FUNCTIONS(MOTES_GL_LOAD)
  }
  hasCompute = foundAll;
}

void ComputeApi::release(Sync& fence) const {
  if (fence && ownsContext()) DeleteSync(fence);
  fence = nullptr;
}

}  // namespace motes::gl
