// The exports behind src/instance.ts.
#include <vector>

#include "bridge.h"

namespace motes::web {
namespace {

ParameterValue readValue(ParameterValue::Type type, Row row) {
  if (type == ParameterValue::Type::Float) return row.real();
  if (type == ParameterValue::Type::Color) return row.color();
  if (type != ParameterValue::Type::Gradient) return row.vec3();
  Gradient gradient;
  for (int count = row.integer(); count > 0; --count) gradient.keys.push_back({row.real(), row.color()});
  return gradient;
}

}  // namespace

MOTES_EXPORT(instanceMove)(World* world, InstanceId id, const double* numbers, bool teleports)->bool {
  const Transform transform = Row(numbers).transform();
  return teleports ? world->teleport(handleOf(id), transform) : world->move(handleOf(id), transform);
}

MOTES_EXPORT(instanceSetParameter)
(World* world, InstanceId id, ParameterId parameter, ParameterValue::Type type, const double* numbers)->bool {
  return world->setParameter(handleOf(id), parameter, readValue(type, Row(numbers)));
}

MOTES_EXPORT(instanceSetTexture)
(World* world, InstanceId id, ParameterId parameter, const char* path, std::size_t size)->bool {
  return world->setParameter(handleOf(id), parameter, TexturePath{{path, size}});
}

MOTES_EXPORT(instanceParameter)(const World* world, InstanceId id, ParameterId parameter)->void {
  const std::optional<ParameterValue> value = world->parameter(handleOf(id), parameter);
  replyJson(value ? toJson(*value) : Json());
}

MOTES_EXPORT(instanceSpawn)(World* world, InstanceId id, int emitter, std::uint32_t count, const double* numbers)->bool {
  Row row(numbers);
  SpawnOptions options{.velocity = row.vec3()};
  if (row.flag()) options.position = row.vec3();
  return world->spawn(handleOf(id), emitter, count, options);
}

MOTES_EXPORT(instanceSetColliders)(World* world, InstanceId id, const double* numbers, std::size_t count)->bool {
  Row row(numbers);
  std::vector<Collider> colliders(count);
  for (Collider& each : colliders)
    each = {static_cast<Collider::Shape>(row.integer()), row.vec3(), row.vec3(), row.real(), row.vec3(), row.quat()};
  return world->setColliders(handleOf(id), colliders);
}

MOTES_EXPORT(instanceSetMesh)
(World* world, InstanceId id, const char* name, std::size_t size, const float* positions, std::size_t vertexCount,
 const std::uint32_t* indices, std::size_t indexCount, SuppliedSpace space)
    ->bool {
  return world->setMesh(
      handleOf(id), {name, size},
      {.positions = {positions, vertexCount, sizeof(Vec3)}, .indices = std::span(indices, indexCount), .space = space});
}

MOTES_EXPORT(instancePaint)(World* world, InstanceId id, int grid, CellMaterial material, const double* numbers)->bool {
  Row row(numbers);
  const auto cell = [&] { return CellIndex{row.integer(), row.integer(), row.integer()}; };
  const Brush brush{cell(), cell(), row.flag() ? Brush::Shape::Stroke : Brush::Shape::Box, row.real(), row.real()};
  return material == CellMaterial::Empty ? world->erase(handleOf(id), grid, brush)
                                         : world->paint(handleOf(id), grid, material, brush);
}

MOTES_EXPORT(instanceBounds)(World* world, InstanceId id)->void {
  const std::optional<Bounds> bounds = world->bounds(handleOf(id));
  replyJson(bounds ? Json(Json::Array{toJson(bounds->min), toJson(bounds->max)}) : Json());
}

/// Replies with the diagnostics.
MOTES_EXPORT(instanceRestore)(World* world, InstanceId id, const std::byte* bytes, std::size_t size)->bool {
  const Result<Handle> restored = world->restore(handleOf(id), {bytes, size});
  replyJson(toJson(restored.error().diagnostics));
  return static_cast<bool>(restored);
}

MOTES_EXPORT(instanceRestart)(World* world, InstanceId id, bool hasSeed, std::uint32_t seed)->bool {
  return world->restart(handleOf(id), hasSeed ? std::optional(seed) : std::nullopt);
}

MOTES_EXPORT(instanceSetPaused)(World* world, InstanceId id, bool paused)->bool {
  return world->setPaused(handleOf(id), paused);
}

MOTES_EXPORT(instanceSetTimeScale)(World* world, InstanceId id, double scale)->bool {
  return world->setTimeScale(handleOf(id), scale);
}

MOTES_EXPORT(instanceSnapshot)(World* world, InstanceId id)->void { reply(world->snapshot(handleOf(id))); }
MOTES_EXPORT(instanceSeek)(World* world, InstanceId id, double time)->bool { return world->seek(handleOf(id), time); }
MOTES_EXPORT(instanceStop)(World* world, InstanceId id)->bool { return world->stop(handleOf(id)); }
MOTES_EXPORT(instanceResume)(World* world, InstanceId id)->bool { return world->resume(handleOf(id)); }
MOTES_EXPORT(instanceKill)(World* world, InstanceId id)->bool { return world->kill(handleOf(id)); }
MOTES_EXPORT(instanceIsAlive)(const World* world, InstanceId id)->bool { return world->isAlive(handleOf(id)); }
MOTES_EXPORT(instanceIsPaused)(const World* world, InstanceId id)->bool { return world->isPaused(handleOf(id)); }
MOTES_EXPORT(instanceTimeScale)(const World* world, InstanceId id)->double { return world->timeScale(handleOf(id)); }
MOTES_EXPORT(instanceTime)(const World* world, InstanceId id)->double { return world->time(handleOf(id)); }
MOTES_EXPORT(instanceHash)(World* world, InstanceId id)->std::uint64_t { return world->hash(handleOf(id)); }

}  // namespace motes::web
