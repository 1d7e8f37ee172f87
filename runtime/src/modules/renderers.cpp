#include "model/block_view.h"
#include "modules/builtin.h"

namespace motes {

using namespace declare;

void declareRenderers(Catalog& catalog) {
  catalog.add({.family = Family::Renderer,
               .type = "sprite",
               .category = "Renderers",
               .help = "A flat picture for each particle.",
               .properties = {text(PropertyKind::Texture, "texture", "builtin:dot", "The picture."),
                              choice("blend", {"alpha", "additive"}, "How it mixes with what is behind.")}});
}

}  // namespace motes
