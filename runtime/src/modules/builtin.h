// The table of built-in declarations.
#pragma once

#include "model/declaration.h"

namespace motes {

const Catalog& builtinCatalog();

// One for each file of this folder.
void declareSettings(Catalog& catalog);
void declareSpawners(Catalog& catalog);
void declareShapes(Catalog& catalog);
void declareAssetShapes(Catalog& catalog);
void declareForces(Catalog& catalog);
void declareMotion(Catalog& catalog);
void declareCollision(Catalog& catalog);
void declareSolvers(Catalog& catalog);
void declareAppearance(Catalog& catalog);
void declareRenderers(Catalog& catalog);
void declareGrids(Catalog& catalog);

}  // namespace motes
