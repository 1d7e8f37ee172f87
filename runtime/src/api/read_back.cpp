// Reading back what a game has set. None of it depends on particles, so a sleeping instance sleeps on.
#include <algorithm>

#include "base/internal.h"
#include "effect/gradient_parameter.h"
#include "world/world_state.h"

namespace motes {
namespace {

/// Without the copies of its last key that fill the slots.
Gradient gradientAsGiven(const float* slots) {
  Gradient gradient = readGradient(slots);
  std::vector<Gradient::Key>& keys = gradient.keys;
  while (keys.size() > 1 && keys.back().x == keys.end()[-2].x && keys.back().color == keys.end()[-2].color)
    keys.pop_back();
  return gradient;
}

ParameterValue parameterOf(const Instance& instance, std::size_t index, const WorldSpace& space) {
  const CompiledEffect& effect = *instance.effect;
  ParameterValue value = effect.parameters[index].fallback;
  switch (value.type) {
    case ParameterValue::Type::Gradient: return gradientAsGiven(instance.uniforms + effect.gradientSlots[index]);
    case ParameterValue::Type::Texture: return TexturePath{std::string(instance.texture(index))};
    case ParameterValue::Type::Point: {
      const auto point = std::ranges::find(effect.points, index, &PointParameter::parameter) - effect.points.begin();
      store(space.positionOut(instance.points[point].target), value.values);
      return value;
    }
    default: std::ranges::copy(instance.parameters().subspan(4 * index, 4), value.values); return value;
  }
}

}  // namespace

bool World::listInstances(std::vector<Handle>& instances, std::optional<std::uint8_t> group) const {
  const std::span<const Instance> slots = state_->instances.slots();
  if (!fitsInMemory([&] { instances.reserve(state_->instances.count()); })) return false;
  instances.clear();
  for (const Instance& instance : slots) {
    if (instance.effect && (!group || instance.group == *group)) instances.push_back(instance.handle);
  }
  std::ranges::sort(instances, {}, [&](Handle handle) { return slots[handle.index].playOrder; });
  return true;
}

Effect World::effect(Handle instance) const {
  const Instance* found = state_->instances.find(instance);
  return found ? Internal::effect(state_->instances.findBatch(found->effect)->effect) : Effect();
}

std::optional<Transform> World::transform(Handle instance) const {
  const FloatMode mode;
  const Instance* found = state_->instances.find(instance);
  return found ? std::optional(state_->space.transformOut(state_->hierarchy.poseOf(*found))) : std::nullopt;
}

std::optional<ParameterValue> World::parameter(Handle instance, ParameterId parameter) const {
  const Instance* found = state_->instances.find(instance);
  const auto index = static_cast<std::size_t>(parameter);
  std::optional<ParameterValue> value;
  if (found && index < found->effect->parameters.size())
    fitsInMemory([&] { value = parameterOf(*found, index, state_->space); });
  return value;
}

std::optional<ParameterValue> World::parameter(Handle instance, std::string_view name) const {
  const Instance* found = state_->instances.find(instance);
  const std::optional<ParameterId> id = found ? found->effect->findParameter(name) : std::nullopt;
  return id ? parameter(instance, *id) : std::nullopt;
}

bool World::isPaused(Handle instance) const {
  const Instance* found = state_->instances.find(instance);
  return found && found->clock.paused;
}

bool World::isStopped(Handle instance) const {
  const Instance* found = state_->instances.find(instance);
  return found && found->clock.stopTime != kNever;
}

double World::timeScale(Handle instance) const {
  const Instance* found = state_->instances.find(instance);
  return found ? found->clock.timeScale : 0;
}

std::optional<std::uint8_t> World::group(Handle instance) const {
  const Instance* found = state_->instances.find(instance);
  return found ? std::optional(found->group) : std::nullopt;
}

std::uint64_t World::userData(Handle instance) const {
  const Instance* found = state_->instances.find(instance);
  return found ? found->userData : 0;
}

std::optional<Attachment> World::attachment(Handle instance) const {
  const Attachment* found = isAlive(instance) ? state_->hierarchy.find(instance) : nullptr;
  return found ? std::optional(*found) : std::nullopt;
}

}  // namespace motes
