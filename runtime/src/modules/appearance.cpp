#include "model/block_view.h"
#include "modules/builtin.h"

namespace motes {

using namespace declare;

void declareAppearance(Catalog& catalog) {
  catalog.add({.type = "size",
               .category = "Appearance",
               .help = "Changes the size as drawn.",
               .properties = {number("value", 1, "Multiplies the initial size.").atLeast(0).slider(0, 4)}});
  catalog.add({.type = "color",
               .category = "Appearance",
               .help = "Changes the colour as drawn.",
               .properties = {color("value", {1, 1, 1, 1}, "Multiplies the initial colour.")}});
}

}  // namespace motes
