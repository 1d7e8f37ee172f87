#include "model/block_view.h"
#include "modules/builtin.h"

namespace motes {

using namespace declare;

void declareForces(Catalog& catalog) {
  catalog.add({.type = "gravity",
               .category = "Forces",
               .help = "A steady pull.",
               .properties = {vec3("acceleration", {0, -9.8, 0}, "The pull.").unit("m/s²")}});
  catalog.add(
      {.type = "drag",
       .category = "Forces",
       .help = "Slows particles.",
       .properties = {number("rate", 1, "Velocity decays as exp(-rate · t).").unit("1/s").atLeast(0).slider(0, 10)}});
}

}  // namespace motes
