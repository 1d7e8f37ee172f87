// What a curve, a gradient or noise can run along where it stands.
#pragma once

#include <QString>
#include <vector>

#include "document/blocks.h"
#include "widgets/value_words.h"

namespace motes::editor {

struct OverChoice {
  Over over;
  QString word;
};

/// Only those that would make the value change, for the property of that block. With no block, it is a named value,
/// which may be used anywhere.
std::vector<OverChoice> overChoices(const EffectDesc& effect, Tag block, std::string_view property, Form form);

}  // namespace motes::editor
