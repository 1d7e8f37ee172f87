#include <vector>

#include "c_api/bridge.h"

using namespace motes;
using namespace motes::c_api;

static_assert(static_cast<int>(Event::Type::SignalsDropped) == MOTES_EVENT_SIGNALS_DROPPED);
static_assert(static_cast<int>(Quality::High) == MOTES_QUALITY_HIGH);
static_assert(static_cast<int>(Collider::Shape::Box) == MOTES_COLLIDER_BOX);

namespace {

bool setParameter(MotesWorld* world, MotesHandle instance, int32_t parameter, const ParameterValue& value) {
  const auto id = static_cast<ParameterId>(parameter);
  return parameter >= 0 && guarded([&] { return world->world.setParameter(fromC(instance), id, value); }, world);
}

UpAxis upOf(const MotesWorldOptions& options) {
  if (options.y_down) return UpAxis::NegativeY;
  return options.z_up ? UpAxis::Z : UpAxis::Y;
}

}  // namespace

const char* motes_version() { return MOTES_VERSION_STRING; }

MotesWorldOptions motes_world_options() { return {.threads = WorldOptions{}.threads, .units_per_metre = 1}; }

MotesWorldOptions motes_screen_world(float pixels_per_metre) {
  MotesWorldOptions options = motes_world_options();
  options.y_down = true;
  options.units_per_metre = pixels_per_metre;
  return options;
}

MotesPlayOptions motes_play_options() { return {.transform = toC(Transform{}), .time_scale = PlayOptions{}.timeScale}; }

MotesBudget motes_budget() {
  const Budget budget;
  return {budget.particles, budget.bytes, budget.stepsPerUpdate, static_cast<int32_t>(budget.quality)};
}

MotesWorld* motes_world_create(const MotesWorldOptions* options) {
  const MotesWorldOptions given = options ? *options : motes_world_options();
  const auto create = [&] {
    auto memory = resourceOf(given.memory);
    World world({.threads = given.threads,
                 .jobs = runnerOf(given.jobs),
                 .memory = memory.get(),
                 .rayCaster = casterOf(given.rays),
                 .up = upOf(given),
                 .simd = !given.no_simd,
                 .profile = given.profile,
                 .device = reinterpret_cast<Device*>(given.device),
                 .sleeping = !given.stay_awake,
                 .unitsPerMetre = given.units_per_metre == 0 ? 1 : given.units_per_metre,
                 .locator = locatorOf(given.objects)});
    return new MotesWorld{std::move(memory), std::move(world)};
  };
  return isWhole(given.memory) && !(given.y_down && given.z_up) ? guarded(create) : nullptr;
}

void motes_world_free(MotesWorld* world) { delete world; }

MotesHandle motes_play(MotesWorld* world, const MotesEffect* effect, const MotesPlayOptions* options) {
  const MotesPlayOptions given = options ? *options : motes_play_options();
  if (!isUpTo(given.backend, MOTES_BACKEND_GPU)) return {};
  const Transform transform = fromC(given.transform);
  const PlayOptions converted{.position = transform.position,
                              .rotation = transform.rotation,
                              .scale = transform.scale,
                              .seed = given.has_seed ? std::optional(given.seed) : std::nullopt,
                              .timeScale = given.time_scale,
                              .prewarm = given.has_prewarm ? std::optional(given.prewarm) : std::nullopt,
                              .group = given.group,
                              .priority = given.priority,
                              .keep = given.keep,
                              .backend = backendOf(given.backend),
                              .userData = given.user_data,
                              .stopped = given.stopped};
  return toC(guarded([&] { return world->world.play(effect->effect, converted); }, world, effect));
}

bool motes_update(MotesWorld* world, double seconds) {
  return guarded([&] { return world->world.update(seconds); }, world);
}

bool motes_event(const MotesWorld* world, size_t index, MotesEvent* event) {
  if (!world || !event || index >= world->world.events().size()) return false;
  const Event& found = world->world.events()[index];
  *event = {.type = static_cast<int32_t>(found.type),
            .instance = toC(found.instance),
            .signal = found.signal.empty() ? "" : found.signal.data(),
            .signal_length = found.signal.size(),
            .position = toC(found.position),
            .velocity = toC(found.velocity),
            .normal = toC(found.normal),
            .seconds = found.seconds,
            .count = found.count,
            .user_data = found.userData,
            .emitter = found.emitter,
            .grid = found.grid,
            .particle = found.particle,
            .source = found.source.empty() ? "" : found.source.data(),
            .source_length = found.source.size()};
  return true;
}

MotesError* motes_take_diagnostics(MotesWorld* world) {
  return guarded([&] { return listOf(world->world.takeDiagnostics()); }, world);
}

bool motes_synchronize(MotesWorld* world) {
  return completes([&] { world->world.synchronize(); }, world);
}

bool motes_move(MotesWorld* world, MotesHandle instance, const MotesTransform* transform) {
  return guarded([&] { return world->world.move(fromC(instance), fromC(*transform)); }, world, transform);
}

bool motes_teleport(MotesWorld* world, MotesHandle instance, const MotesTransform* transform) {
  return guarded([&] { return world->world.teleport(fromC(instance), fromC(*transform)); }, world, transform);
}

bool motes_set_paused(MotesWorld* world, MotesHandle instance, bool paused) {
  return guarded([&] { return world->world.setPaused(fromC(instance), paused); }, world);
}

bool motes_set_time_scale(MotesWorld* world, MotesHandle instance, double scale) {
  return guarded([&] { return world->world.setTimeScale(fromC(instance), scale); }, world);
}

bool motes_stop(MotesWorld* world, MotesHandle instance) {
  return guarded([&] { return world->world.stop(fromC(instance)); }, world);
}

bool motes_resume(MotesWorld* world, MotesHandle instance) {
  return guarded([&] { return world->world.resume(fromC(instance)); }, world);
}

bool motes_restart(MotesWorld* world, MotesHandle instance, const uint32_t* seed) {
  return guarded([&] { return world->world.restart(fromC(instance), seed ? std::optional(*seed) : std::nullopt); },
                 world);
}

bool motes_kill(MotesWorld* world, MotesHandle instance) {
  return guarded([&] { return world->world.kill(fromC(instance)); }, world);
}

bool motes_seek(MotesWorld* world, MotesHandle instance, double seconds) {
  return guarded([&] { return world->world.seek(fromC(instance), seconds); }, world);
}

bool motes_set_float(MotesWorld* world, MotesHandle instance, int32_t parameter, float value) {
  return setParameter(world, instance, parameter, value);
}

bool motes_set_vec3(MotesWorld* world, MotesHandle instance, int32_t parameter, MotesVec3 value) {
  return setParameter(world, instance, parameter, fromC(value));
}

bool motes_set_color(MotesWorld* world, MotesHandle instance, int32_t parameter, MotesColor value) {
  return setParameter(world, instance, parameter, fromC(value));
}

bool motes_set_gradient(MotesWorld* world, MotesHandle instance, int32_t parameter, const MotesGradientKey* keys,
                        size_t count) {
  const auto set = [&] {
    Gradient gradient;
    for (const MotesGradientKey& key : std::span(keys, count)) gradient.keys.push_back({key.x, fromC(key.color)});
    return setParameter(world, instance, parameter, std::move(gradient));
  };
  return count <= kMaxGradientKeys && guarded(set, keys);
}

bool motes_set_texture(MotesWorld* world, MotesHandle instance, int32_t parameter, const char* path) {
  return guarded([&] { return setParameter(world, instance, parameter, TexturePath{path}); }, path);
}

bool motes_spawn(MotesWorld* world, MotesHandle instance, int32_t emitter, uint32_t count, const MotesVec3* position,
                 const MotesVec3* velocity) {
  SpawnOptions options;
  if (position) options.position = fromC(*position);
  if (velocity) options.velocity = fromC(*velocity);
  return guarded([&] { return world->world.spawn(fromC(instance), emitter, count, options); }, world);
}

bool motes_set_muted(MotesWorld* world, MotesHandle instance, int32_t emitter, bool muted) {
  return guarded([&] { return world->world.setMuted(fromC(instance), emitter, muted); }, world);
}

bool motes_set_colliders(MotesWorld* world, MotesHandle instance, const MotesCollider* colliders, size_t count) {
  const auto set = [&] {
    std::vector<Collider> converted;
    converted.reserve(count);
    for (const MotesCollider& each : std::span(colliders, count)) {
      if (!isUpTo(each.shape, MOTES_COLLIDER_BOX)) return false;
      converted.push_back({.shape = static_cast<Collider::Shape>(each.shape),
                           .position = fromC(each.position),
                           .normal = fromC(each.normal),
                           .radius = each.radius,
                           .size = fromC(each.size),
                           .rotation = std::bit_cast<Quat>(each.rotation)});
    }
    return world->world.setColliders(fromC(instance), converted);
  };
  return (colliders || count == 0) && guarded(set, world);
}

bool motes_set_group_time_scale(MotesWorld* world, uint8_t group, double scale) {
  return guarded([&] { return world->world.setGroupTimeScale(group, scale); }, world);
}

bool motes_set_group_seed(MotesWorld* world, uint8_t group, uint32_t seed) {
  return completes([&] { world->world.setGroupSeed(group, seed); }, world);
}

size_t motes_stop_group(MotesWorld* world, uint8_t group) { return world ? world->world.stopGroup(group) : 0; }

size_t motes_kill_group(MotesWorld* world, uint8_t group) { return world ? world->world.killGroup(group) : 0; }

bool motes_shift_origin(MotesWorld* world, MotesVec3 offset) {
  return guarded([&] { return world->world.shiftOrigin(fromC(offset)); }, world);
}

bool motes_set_viewers(MotesWorld* world, const MotesVec3* positions, size_t count) {
  const auto set = [&] { return world->world.setViewers({reinterpret_cast<const Vec3*>(positions), count}); };
  return (positions || count == 0) && guarded(set, world);
}

bool motes_set_budget(MotesWorld* world, const MotesBudget* budget) {
  const MotesBudget given = budget ? *budget : motes_budget();
  const Budget converted{given.particles, given.bytes, given.steps_per_update, static_cast<Quality>(given.quality)};
  return given.quality >= MOTES_QUALITY_LOW && given.quality <= MOTES_QUALITY_HIGH &&
         completes([&] { world->world.setBudget(converted); }, world);
}

bool motes_reserve(MotesWorld* world, size_t bytes) {
  return completes([&] { world->world.reserve(bytes); }, world) && world->world.stats().poolBytes >= bytes;
}

bool motes_trim(MotesWorld* world) {
  return completes([&] { world->world.trim(); }, world);
}

MotesEffect* motes_reload(MotesWorld* world, const MotesEffect* effect, const MotesFiles* files, MotesError** error) {
  const MotesLoadOptions options = loadOptionsOf(files);
  return motes_reload_with(world, effect, &options, error);
}

MotesEffect* motes_reload_with(MotesWorld* world, const MotesEffect* effect, const MotesLoadOptions* options,
                               MotesError** error) {
  clear(error);
  const auto reload = [&] { return wrap(world->world.reload(effect->effect, loadOptionsFromC(options)), error); };
  return guarded(reload, world, effect);
}

bool motes_replace(MotesWorld* world, const MotesEffect* effect, const MotesEffect* successor, size_t* count,
                   MotesError** error) {
  clear(error);
  const auto replace = [&] {
    const Result<std::size_t> replaced = world->world.replace(effect->effect, successor->effect);
    if (count) *count = replaced ? *replaced : 0;
    return succeeded(replaced, error);
  };
  return guarded(replace, world, effect, successor);
}
