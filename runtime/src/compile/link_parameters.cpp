#include "compile/link_parameters.h"

#include <algorithm>

#include "base/hashing.h"
#include "compile/look_parameters.h"
#include "compile/values.h"
#include "model/json.h"
#include "model/reading.h"
#include "model/suggest.h"

namespace motes {
namespace {

Expr compileBinding(ParticleBuilder& outer, const EffectContext& file, const NamedBlock& parameter) {
  const ParameterRange range = rangeOfParameter(file.catalog, parameter);
  const Expr initial = vectorOf(widthOf(range.type), [&](int i) { return Expr(range.initial[i]); });
  const Property* binding = findBinding(file, parameter.name);
  if (!binding) return initial;
  const ValueSource source{hashText(parameter.name), pointerToBinding(file, parameter.name)};
  const auto* value = std::get_if<Value>(&binding->data);
  if (!value) {
    outer.error(source.pointer,
                "the parameter " + inQuotes(parameter.name) + " is a " + parameter.block.type + ", and this is text");
    return initial;
  }
  if (parameter.block.type == "point") {
    ParticleBuilder inWorld = outer;
    inWorld.readsPointsInWorld = true;
    inWorld.remembered.clear();
    return finiteOrZero(compileValue(inWorld, *value, range.type, source));
  }
  return clamp(finiteOrZero(compileValue(outer, *value, range.type, source)), range.limits.low, range.limits.high);
}

}  // namespace

std::string pointerToBinding(const EffectContext& file, std::string_view name) {
  return file.link->pointerTo("parameters") + (JsonPointer() / name).text();
}

const Property* findBinding(const EffectContext& file, std::string_view name) {
  const Property* all = file.link->block().find("parameters");
  return all ? std::get<Block>(all->data).find(name) : nullptr;
}

ParameterRange rangeOfParameter(const Catalog& catalog, const NamedBlock& named) {
  const BlockView parameter(catalog, Family::Parameter, named.block);
  const ValueType type = parameter.declaration().find("default")->type;
  const auto limit = [&](std::string_view name, float otherwise) {
    return parameter.has(name) ? parameter.real(name) : otherwise;
  };
  ParameterRange range{
      type,
      {},
      Interval::between(limit("min", type == ValueType::Color ? 0 : -kMaxParameter), limit("max", kMaxParameter))};
  for (int i = 0; i < widthOf(type); ++i)
    range.initial[i] = std::min(std::max(parameter.real("default", i), range.limits.low), range.limits.high);
  return range;
}

Expr linkedParameter(const ParticleBuilder& builder, std::size_t parameter) {
  const EffectContext& file = builder.file();
  ParticleBuilder& outer = builder.link();
  // Remembered, since links within links could otherwise each read the one above a thousand times.
  outer.boundParameters.resize(file.desc.parameters.size());
  if (!outer.boundParameters[parameter])
    outer.boundParameters[parameter] = compileBinding(outer, file, file.desc.parameters[parameter]);
  return *outer.boundParameters[parameter];
}

std::optional<std::uint32_t> findPointPassedOn(const EffectContext& file, std::size_t parameter) {
  const Property* binding = findBinding(file, file.desc.parameters[parameter].name);
  const auto* value = binding ? std::get_if<Value>(&binding->data) : nullptr;
  const auto* named = value ? std::get_if<ParameterRef>(&value->form) : nullptr;
  if (!named) return std::nullopt;
  const std::vector<NamedBlock>& outer = file.outer->desc.parameters;
  const auto found = std::ranges::find(outer, named->name, &NamedBlock::name);
  return found->block.type == "point" ? std::optional(static_cast<std::uint32_t>(found - outer.begin())) : std::nullopt;
}

void checkBindings(const ParticleBuilder& builder) {
  const EffectContext& file = builder.file();
  std::vector<std::string> names;
  names.reserve(file.desc.parameters.size());
  for (const NamedBlock& parameter : file.desc.parameters) names.push_back(parameter.name);
  for (const Property& binding : file.link->bindings("parameters")) {
    if (const auto known = std::ranges::find(names, binding.name); known != names.end()) {
      if (!isParameter(file, binding.name, "gradient") && !isParameter(file, binding.name, "texture"))
        linkedParameter(builder, static_cast<std::size_t>(known - names.begin()));
      continue;
    }
    std::string cause = file.path;
    cause.append(" has no parameter ").append(inQuotes(binding.name)).append(suggestion(binding.name, names));
    file.outer->report(Severity::Error, pointerToBinding(file, binding.name), std::move(cause));
  }
  checkLinkedLook(builder);
  static_cast<void>(builder.frame());
}

}  // namespace motes
