#include "gl/compute/compute_api.h"

namespace motes::gl {

ComputeApi::ComputeApi(const GetProcAddress& getProcAddress) : Api(getProcAddress) {
  if (!isUsable || integer(kMajorVersion) * 10 + integer(kMinorVersion) < 43) return;
  bool foundAll = true;
  MOTES_GL_COMPUTE_FUNCTIONS(MOTES_GL_LOAD)
  hasCompute = foundAll;
}

}  // namespace motes::gl
