// This folder is all that the editor and the command see of the runtime, beyond its public headers.
// This header has what they edit: an effect as plain data, the catalog that describes it, and its file.
#pragma once

#include "api/loading.h"
#include "model/block_view.h"
#include "model/color.h"
#include "model/curve_math.h"
#include "model/declaration.h"
#include "model/effect_desc.h"
#include "model/effect_file.h"
#include "model/grid_materials.h"
#include "model/names_read.h"
#include "model/painting.h"
#include "model/value_text.h"
#include "modules/builtin.h"

namespace motes::authoring {

/// Goes through the text, so that what plays is just what a game would load.
inline Result<Effect> compile(const EffectDesc& effect, const Catalog& catalog, const std::string& path,
                              const FileReader& files = {}) {
  return loadWithCatalog(writeEffect(effect, catalog), path, catalog, files);
}

}  // namespace motes::authoring
