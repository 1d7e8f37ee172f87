// Moving rows and named values into the file of a custom module, which one row then uses in their place.
#pragma once

#include <QString>
#include <set>
#include <string>
#include <vector>

#include "document/blocks.h"

namespace motes::editor {

/// A property of a selected row, or of a block within one, that becomes an input.
struct ModuleInput {
  Tag block = 0;
  /// As the block declares it or, for an input of a row that is a custom module itself, as that module does.
  PropertyDecl property;
  Value value;     ///< What it holds now.
  Constant start;  ///< The input's default, and by its width its type.
  std::string name;
};

struct ModuleSelection {
  std::set<Tag> rows{};
  std::set<std::string> values{};
  std::vector<ModuleInput> inputs{};
};

struct ModuleExtraction {
  QString refusal{};  ///< Why it can't be done, as a sentence. If so, the rest is empty.
  EffectDesc file{};  ///< Its paths start from the same folder as the effect's.
  EffectDesc rest{};
  /// The parameters and values that stay in the effect, and that the new row passes in as inputs.
  std::vector<std::string> passedIn{};
};

/// `use` is the new row. The effect then plays as it did, with the same random numbers.
ModuleExtraction extractModule(const Catalog& catalog, const EffectDesc& effect, const ModuleSelection& selection,
                               Block use);

}  // namespace motes::editor
