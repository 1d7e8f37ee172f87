// Values on the clipboard, as the JSON that a file would hold.
#pragma once

#include <optional>

#include "authoring/model.h"

namespace motes::editor {

void copyValue(const Value& value);
/// None unless the clipboard holds a value that suits the property.
std::optional<Value> copiedValue(const PropertyDecl& property);

}  // namespace motes::editor
