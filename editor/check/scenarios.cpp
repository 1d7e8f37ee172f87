#include "check/scenarios.h"

#include <algorithm>
#include <set>
#include "authoring/text.h"
#include "document/blocks.h"

namespace motes::check {
namespace {

void calculate(Block& spawner, const std::string& name, MathOp op, double operand) {
  const Value& given = std::get<Value>(*editor::propertyOf(spawner, Family::Spawner, name));
  spawner.set({name, Value{Math{.op = op, .operands = {given, editor::numberValue(operand)}}}});
}

}  // namespace

std::string raiseParameters(Sources& sources) {
  // Past the middle, where a switch flips, and short of the end, where a formula may have a pole.
  constexpr double kShareOfRange = 0.75;
  std::string raised;
  std::vector<NamedBlock*> parameters;
  for (Sources::File& file : sources.files) {
    for (NamedBlock& parameter : file.desc.parameters) parameters.push_back(&parameter);
  }
  for (NamedBlock* each : parameters) {
    NamedBlock& parameter = *each;
    if (parameter.block.type != "float") continue;
    const auto given = [&](std::string_view name, double otherwise) {
      return parameter.block.find(name) ? (*editor::constantOf(parameter.block, Family::Parameter, name))[0]
                                        : otherwise;
    };
    const double value = kShareOfRange * given("max", 1);
    if (given("default", 0) != 0 || value <= std::max(given("min", 0), 0.0)) continue;
    parameter.block.set({"default", editor::numberValue(value)});
    raised += (raised.empty() ? "" : ", ") + inQuotes(parameter.name) + " at " + numberText(value);
  }
  return raised;
}

void thinSpawners(Sources& sources, double share) {
  for (Sources::File& file : sources.files) {
    for (GridDesc& grid : file.desc.grids) grid.reactions.clear();
  }
  std::set<const EmitterDesc*> thinned;
  for (int i = 0; i < sources.emitterCount(); ++i) {
    if (sources.origin(i).isPlayed || !thinned.insert(&sources.emitter(i)).second) continue;
    for (Block& spawner : sources.emitter(i).spawners) {
      if (spawner.type == "rate") {
        calculate(spawner, "rate", MathOp::Multiply, share);
      } else if (spawner.type == "burst") {
        calculate(spawner, "count", MathOp::Multiply, share);
        calculate(spawner, "count", MathOp::Subtract, 0.5);  // So that it rounds down.
      } else {
        calculate(spawner, "spacing", MathOp::Divide, share);
      }
    }
  }
}

void storeDrawnValues(EmitterDesc& emitter) {
  for (Block& module : emitter.modules) {
    const bool isDrawn =
        module.type == "size" || module.type == "scale" || module.type == "color" || module.type == "alpha";
    if (!isDrawn || !module.find("value")) continue;
    const std::string name = "drawnValue" + std::to_string(emitter.attributes.size());
    emitter.attributes.push_back({.name = name, .block = {.type = "color"}});
    module.type = "set";
    module.set({"attribute", name});
  }
}

bool readsParameters(const EmitterDesc& parts, const EffectDesc& desc) {
  NamesRead read(desc);
  read.add(parts);
  return std::ranges::any_of(desc.parameters, [&](const NamedBlock& each) { return read.contains(each.name); });
}

}  // namespace motes::check
