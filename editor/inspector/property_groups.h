// The headings under which a long form folds its less used properties.
#pragma once

#include <QString>
#include <vector>

#include "authoring/model.h"

namespace motes::editor {

struct PropertyGroup {
  QString title;  ///< Empty for the first, whose rows are always in sight.
  std::vector<const PropertyDecl*> properties{};
};

/// Each property once. A short block has only the first group.
std::vector<PropertyGroup> groupProperties(const BlockDecl& block);

}  // namespace motes::editor
