#pragma once

#include <optional>

#include "compile/stage.h"
#include "model/suggest.h"

namespace motes {

/// The attribute of that name, if a module may set it. Otherwise it reports an error at `pointer`.
inline std::optional<Stage::Writable> findAttributeToSet(const Stage& stage, std::string_view name,
                                                         const std::string& pointer) {
  if (const std::optional<Stage::Writable> found = stage.findWritable(name)) return found;
  std::vector<std::string> names = stage.variableNames();
  std::erase_if(names, [&](const std::string& each) { return !stage.findWritable(each); });
  stage.error(pointer, '"' + std::string(name) + "\" is not an attribute that can be set" +
                           suggestion(name, std::span<const std::string>(names)));
  return std::nullopt;
}

}  // namespace motes
