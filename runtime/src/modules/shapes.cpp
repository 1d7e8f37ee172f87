#include "model/block_view.h"
#include "modules/builtin.h"

namespace motes {

using namespace declare;

void declareShapes(Catalog& catalog) {
  catalog.add({.family = Family::Shape, .type = "point", .category = "Shapes", .help = "One place."});
  catalog.add({.family = Family::Shape,
               .type = "sphere",
               .category = "Shapes",
               .help = "A ball or its shell.",
               .properties = {number("radius", 1, "From the centre to the surface.").unit("m").atLeast(0).slider(0, 10),
                              choice("from", {"volume", "surface"}, "Where particles are born.")}});
  catalog.add({.family = Family::Shape,
               .type = "box",
               .category = "Shapes",
               .help = "A box.",
               .properties = {vec3("size", {1, 1, 1}, "Whole side lengths.").unit("m").atLeast(0).slider(0, 10),
                              choice("from", {"volume", "surface", "edges"}, "Where particles are born.")}});
  catalog.add({.family = Family::Shape,
               .type = "points",
               .category = "Shapes",
               .help = "A list of places, taken in turn.",
               .properties = {points("points", {{0, 0, 0}}, "The places.").required()}});
}

}  // namespace motes
