#include "modules/builtin.h"

namespace motes {

const Catalog& builtinCatalog() {
  // An explicit table, because a linker drops self-registering statics from a static library.
  static const Catalog catalog = [] {
    Catalog all;
    for (const auto declareFamily : {
             declareSettings,
             declareSpawners,
             declareShapes,
             declarePatterns,
             declareAssetShapes,
             declareForces,
             declareVectorFields,
             declareMotion,
             declareAnimation,
             declareHoming,
             declareBeam,
             declareCollision,
             declareSupplied,
             declareSolvers,
             declareAppearance,
             declareRenderers,
             declareSlots,
             declareGrids,
         }) {
      declareFamily(all);
    }
    return all;
  }();
  return catalog;
}

}  // namespace motes
