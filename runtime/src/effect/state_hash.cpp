#include "effect/state_hash.h"

#include <array>
#include <span>

#include "base/hashing.h"
#include "effect/compiled_grid.h"

namespace motes {
namespace {

class StateDigest {
 public:
  void add(std::uint64_t number) { value_ = combine(value_, number); }

  template <class Item>
  void addBytes(std::span<const Item> items) {
    add(hashText({reinterpret_cast<const char*>(items.data()), items.size_bytes()}));
  }

  /// By its source, so that tuning a back end changes no hash.
  void add(const Executable& executable) {
    const Program& program = executable.source;
    add(program.statements.size());
    for (const Statement& each : program.statements) add(combine(static_cast<std::uint64_t>(each.op), each.immediate));
    addBytes<ValueId>(program.arguments);
    addBytes<StreamStore>(program.stores);
    addBytes<ValueId>(program.outputs);
    for (const Table& table : program.tables) addBytes<float>(*table);
  }

  void add(const CompiledEmitter& emitter) {
    add(combine(emitter.identity, emitter.local ? 1 : 0));
    add(static_cast<std::uint64_t>(emitter.backend));
    for (const StateField& field : emitter.fields) {
      add(hashText(field.name));
      add(combine(field.stream.value_or(~0U), field.constant));
    }
    add(emitter.spawn);
    add(emitter.update);
    for (const SolverPass& pass : emitter.passes) {
      add(pass.gather);
      for (const Executable& sampler : pass.samplers) add(sampler);
    }
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

}  // namespace

std::uint64_t stateHashOf(const CompiledEffect& effect) {
  StateDigest digest;
  digest.add(effect.simulationHash);
  digest.add(static_cast<std::uint64_t>(effect.prewarm));
  for (const ParameterInfo& parameter : effect.parameters) {
    digest.add(hashText(parameter.name));
    digest.addBytes<float>(parameter.fallback.values);
    for (const auto& [x, color] : parameter.fallback.gradient.keys)
      digest.addBytes<float>(std::array{x, color.r, color.g, color.b, color.a});
  }
  for (const Interval limits : effect.parameterLimits) digest.addBytes<float>(std::array{limits.low, limits.high});
  for (const CompiledEmitter& emitter : effect.emitters) digest.add(emitter);
  for (const auto& grid : effect.grids) {
    digest.add(static_cast<std::uint64_t>(grid->backend));
    digest.add(static_cast<std::uint64_t>(grid->image.width));
    digest.addBytes<std::uint8_t>(grid->image.materials);
  }
  return digest.value();
}

}  // namespace motes
