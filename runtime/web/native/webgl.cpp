#include "webgl.h"

#include <type_traits>

#include "bridge.h"
#include "gl/core/api.h"

#define MOTES_WEBGL_FUNCTIONS(X) MOTES_GL_FUNCTIONS(X) MOTES_GL_ES_FUNCTIONS(X)

namespace motes::gl {

#define MOTES_WEBGL_IMPORT(name, signature) MOTES_IMPORT(gl, name) std::type_identity_t<signature> webgl##name;
MOTES_WEBGL_FUNCTIONS(MOTES_WEBGL_IMPORT)

}  // namespace motes::gl

namespace motes::web {

gl::Proc findWebGlFunction(const char* name) {
  struct Function {
    std::string_view name;
    gl::Proc address;
  };
#define MOTES_WEBGL_ROW(name, signature) {"gl" #name, reinterpret_cast<gl::Proc>(&gl::webgl##name)},
  static const Function functions[] = {MOTES_WEBGL_FUNCTIONS(MOTES_WEBGL_ROW)};
  for (const Function& function : functions) {
    if (function.name == name) return function.address;
  }
  return nullptr;
}

}  // namespace motes::web
