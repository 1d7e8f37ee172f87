#include "compile/link_parameters.h"

#include <algorithm>

#include "base/hashing.h"
#include "compile/values.h"
#include "model/json.h"
#include "model/suggest.h"

namespace motes {
namespace {

std::string pointerToBinding(const EffectContext& file, std::string_view name) {
  return file.link->pointerTo("parameters").append("/").append(name);
}

Expr compileBinding(ParticleBuilder& outer, const EffectContext& file, const NamedBlock& parameter) {
  const ParameterRange range = rangeOfParameter(file.catalog, parameter);
  const Expr initial = vectorOf(widthOf(range.type), [&](int i) { return Expr(range.initial[i]); });
  const std::span<const Property> bindings = file.link->bindings("parameters");
  const auto binding = std::ranges::find(bindings, parameter.name, &Property::name);
  if (binding == bindings.end()) return initial;
  const ValueSource source{hashText(parameter.name), pointerToBinding(file, parameter.name)};
  const auto* value = std::get_if<Value>(&binding->data);
  if (!value) {
    outer.error(source.pointer,
                "the parameter " + inQuotes(parameter.name) + " is a " + parameter.block.type + ", and this is text");
    return initial;
  }
  return clamp(finiteOrZero(compileValue(outer, *value, range.type, source)), range.limits.low, range.limits.high);
}

}  // namespace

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

void checkBindings(const ParticleBuilder& builder) {
  const EffectContext& file = builder.file();
  std::vector<std::string> names;
  names.reserve(file.desc.parameters.size());
  for (const NamedBlock& parameter : file.desc.parameters) names.push_back(parameter.name);
  for (const Property& binding : file.link->bindings("parameters")) {
    if (const auto known = std::ranges::find(names, binding.name); known != names.end()) {
      linkedParameter(builder, static_cast<std::size_t>(known - names.begin()));
      continue;
    }
    std::string cause = file.path;
    cause.append(" has no parameter ").append(inQuotes(binding.name)).append(suggestion(binding.name, names));
    file.outer->report(Severity::Error, pointerToBinding(file, binding.name), std::move(cause));
  }
  static_cast<void>(builder.frame());
}

}  // namespace motes
