#include "gl/core/api.h"

namespace motes::gl {

Api::Api(const GetProcAddress& getProcAddress) {
  if (!getProcAddress) return;
  bool foundAll = true;
  MOTES_GL_FUNCTIONS(MOTES_GL_LOAD)
  // Some loaders give an address for any name, so the version has to be asked too.
  isUsable = foundAll && integer(kMajorVersion) * 10 + integer(kMinorVersion) >= 33;
}

int Api::integer(Enum name) const {
  int value = 0;
  GetIntegerv(name, &value);
  return value;
}

}  // namespace motes::gl
