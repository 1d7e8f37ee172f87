// Listing and attaching instances, and reading back what the game has set.
#include <algorithm>

#include "c_api/bridge.h"

using namespace motes;
using namespace motes::c_api;

static_assert(static_cast<int>(AttachOptions::Orphan::PlayOn) == MOTES_ORPHAN_PLAY_ON);

namespace {

MotesAttachOptions optionsToC(const AttachOptions& options) {
  return {toC(options.offset), static_cast<int32_t>(options.orphan), options.positionOnly};
}

template <class Parent>
bool attach(MotesWorld* world, MotesHandle instance, Parent parent, const MotesAttachOptions* options) {
  const MotesAttachOptions given = options ? *options : motes_attach_options();
  const AttachOptions converted{.offset = fromC(given.offset),
                                .positionOnly = given.position_only,
                                .orphan = static_cast<AttachOptions::Orphan>(given.orphan)};
  return isUpTo(given.orphan, MOTES_ORPHAN_PLAY_ON) &&
         guarded([&] { return world->world.attach(fromC(instance), parent, converted); }, world);
}

}  // namespace

MotesAttachOptions motes_attach_options() { return optionsToC({}); }

bool motes_attach(MotesWorld* world, MotesHandle instance, MotesHandle parent, const MotesAttachOptions* options) {
  return attach(world, instance, fromC(parent), options);
}

bool motes_attach_to_object(MotesWorld* world, MotesHandle instance, uint64_t object,
                            const MotesAttachOptions* options) {
  return attach(world, instance, ObjectId{object}, options);
}

bool motes_detach(MotesWorld* world, MotesHandle instance) { return world && world->world.detach(fromC(instance)); }

bool motes_attachment(const MotesWorld* world, MotesHandle instance, MotesAttachment* attachment) {
  const auto found = guarded([&] { return world->world.attachment(fromC(instance)); }, world, attachment);
  if (found) *attachment = {toC(found->parent), static_cast<uint64_t>(found->object), optionsToC(found->options)};
  return found.has_value();
}

size_t motes_list_instances(MotesWorld* world, const uint8_t* group, MotesHandle* instances, size_t capacity) {
  if (!world || !world->world.listInstances(world->handles, group ? std::optional(*group) : std::nullopt)) return 0;
  for (size_t i = 0; instances && i < std::min(world->handles.size(), capacity); ++i)
    instances[i] = toC(world->handles[i]);
  return world->handles.size();
}

MotesEffect* motes_instance_effect(const MotesWorld* world, MotesHandle instance) {
  const auto find = [&] {
    const Effect effect = world->world.effect(fromC(instance));
    return effect ? wrap(effect) : nullptr;
  };
  return guarded(find, world);
}

bool motes_transform(const MotesWorld* world, MotesHandle instance, MotesTransform* transform) {
  const auto found = guarded([&] { return world->world.transform(fromC(instance)); }, world, transform);
  if (found) *transform = toC(*found);
  return found.has_value();
}

bool motes_parameter(MotesWorld* world, MotesHandle instance, int32_t index, MotesParameter* parameter) {
  const auto read = [&] {
    std::optional<ParameterValue> value = world->world.parameter(fromC(instance), static_cast<ParameterId>(index));
    if (!value) return false;
    world->parameter = {world->world.effect(fromC(instance)).parameters()[index].name, std::move(*value)};
    *parameter = describe(world->parameter.name, world->parameter.fallback);
    return true;
  };
  return index >= 0 && guarded(read, world, parameter);
}

bool motes_is_paused(const MotesWorld* world, MotesHandle instance) {
  return world && world->world.isPaused(fromC(instance));
}

bool motes_is_stopped(const MotesWorld* world, MotesHandle instance) {
  return world && world->world.isStopped(fromC(instance));
}

double motes_time_scale(const MotesWorld* world, MotesHandle instance) {
  return world ? world->world.timeScale(fromC(instance)) : 0;
}

int32_t motes_group(const MotesWorld* world, MotesHandle instance) {
  const auto group = guarded([&] { return world->world.group(fromC(instance)); }, world);
  return group ? *group : -1;
}

uint64_t motes_user_data(const MotesWorld* world, MotesHandle instance) {
  return world ? world->world.userData(fromC(instance)) : 0;
}

bool motes_set_user_data(MotesWorld* world, MotesHandle instance, uint64_t user_data) {
  return world && world->world.setUserData(fromC(instance), user_data);
}
