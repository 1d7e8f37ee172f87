#pragma once

#include <optional>

#include "compile/particle_builder.h"
#include "model/suggest.h"

namespace motes {

/// The attribute of that name, if a module may set it. Otherwise it reports an error at `pointer`.
inline std::optional<ParticleBuilder::Writable> findAttributeToSet(const ParticleBuilder& builder,
                                                                   std::string_view name, const std::string& pointer) {
  if (const std::optional<ParticleBuilder::Writable> found = builder.findWritable(name)) return found;
  std::vector<std::string> names = builder.variableNames();
  std::erase_if(names, [&](const std::string& each) { return !builder.findWritable(each); });
  builder.error(pointer, '"' + std::string(name) + "\" is not an attribute that can be set" +
                             suggestion(name, std::span<const std::string>(names)));
  return std::nullopt;
}

}  // namespace motes
