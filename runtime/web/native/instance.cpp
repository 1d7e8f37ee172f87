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

MOTES_EXPORT bool instanceMove(World* world, InstanceId id, const double* numbers, bool teleports) {
  const Transform transform = Row(numbers).transform();
  return teleports ? world->teleport(handleOf(id), transform) : world->move(handleOf(id), transform);
}

MOTES_EXPORT bool instanceSetParameter(World* world, InstanceId id, ParameterId parameter, ParameterValue::Type type,
                                       const double* numbers) {
  return world->setParameter(handleOf(id), parameter, readValue(type, Row(numbers)));
}

MOTES_EXPORT bool instanceSetTexture(World* world, InstanceId id, ParameterId parameter, const char* path,
                                     std::size_t size) {
  return world->setParameter(handleOf(id), parameter, TexturePath{{path, size}});
}

MOTES_EXPORT void instanceParameter(const World* world, InstanceId id, ParameterId parameter) {
  const std::optional<ParameterValue> value = world->parameter(handleOf(id), parameter);
  replyJson(value ? toJson(*value) : Json());
}

MOTES_EXPORT bool instanceSpawn(World* world, InstanceId id, int emitter, std::uint32_t count, const double* numbers) {
  Row row(numbers);
  SpawnOptions options{.velocity = row.vec3()};
  if (row.flag()) options.position = row.vec3();
  return world->spawn(handleOf(id), emitter, count, options);
}

MOTES_EXPORT bool instanceSetColliders(World* world, InstanceId id, const double* numbers, std::size_t count) {
  Row row(numbers);
  std::vector<Collider> colliders(count);
  for (Collider& each : colliders)
    each = {static_cast<Collider::Shape>(row.integer()), row.vec3(), row.vec3(), row.real(), row.vec3(), row.quat()};
  return world->setColliders(handleOf(id), colliders);
}

MOTES_EXPORT bool instanceSetMesh(World* world, InstanceId id, const char* name, std::size_t size,
                                  const float* positions, std::size_t vertexCount, const std::uint32_t* indices,
                                  std::size_t indexCount, SuppliedSpace space) {
  return world->setMesh(
      handleOf(id), {name, size},
      {.positions = {positions, vertexCount, sizeof(Vec3)}, .indices = std::span(indices, indexCount), .space = space});
}

MOTES_EXPORT bool instancePaint(World* world, InstanceId id, int grid, CellMaterial material, const double* numbers) {
  Row row(numbers);
  const auto cell = [&] { return CellIndex{row.integer(), row.integer(), row.integer()}; };
  const Brush brush{cell(), cell(), row.flag() ? Brush::Shape::Stroke : Brush::Shape::Box, row.real(), row.real()};
  return material == CellMaterial::Empty ? world->erase(handleOf(id), grid, brush)
                                         : world->paint(handleOf(id), grid, material, brush);
}

MOTES_EXPORT void instanceBounds(World* world, InstanceId id) {
  const std::optional<Bounds> bounds = world->bounds(handleOf(id));
  replyJson(bounds ? Json(Json::Array{toJson(bounds->min), toJson(bounds->max)}) : Json());
}

/// Replies with the diagnostics.
MOTES_EXPORT bool instanceRestore(World* world, InstanceId id, const std::byte* bytes, std::size_t size) {
  const Result<Handle> restored = world->restore(handleOf(id), {bytes, size});
  replyJson(toJson(restored.error().diagnostics));
  return static_cast<bool>(restored);
}

MOTES_EXPORT bool instanceRestart(World* world, InstanceId id, bool hasSeed, std::uint32_t seed) {
  return world->restart(handleOf(id), hasSeed ? std::optional(seed) : std::nullopt);
}

MOTES_EXPORT bool instanceSetPaused(World* world, InstanceId id, bool paused) {
  return world->setPaused(handleOf(id), paused);
}

MOTES_EXPORT bool instanceSetTimeScale(World* world, InstanceId id, double scale) {
  return world->setTimeScale(handleOf(id), scale);
}

MOTES_EXPORT void instanceSnapshot(World* world, InstanceId id) { reply(world->snapshot(handleOf(id))); }
MOTES_EXPORT bool instanceSeek(World* world, InstanceId id, double time) { return world->seek(handleOf(id), time); }
MOTES_EXPORT bool instanceStop(World* world, InstanceId id) { return world->stop(handleOf(id)); }
MOTES_EXPORT bool instanceResume(World* world, InstanceId id) { return world->resume(handleOf(id)); }
MOTES_EXPORT bool instanceKill(World* world, InstanceId id) { return world->kill(handleOf(id)); }
MOTES_EXPORT bool instanceIsAlive(const World* world, InstanceId id) { return world->isAlive(handleOf(id)); }
MOTES_EXPORT bool instanceIsPaused(const World* world, InstanceId id) { return world->isPaused(handleOf(id)); }
MOTES_EXPORT double instanceTimeScale(const World* world, InstanceId id) { return world->timeScale(handleOf(id)); }
MOTES_EXPORT double instanceTime(const World* world, InstanceId id) { return world->time(handleOf(id)); }
MOTES_EXPORT std::uint64_t instanceHash(World* world, InstanceId id) { return world->hash(handleOf(id)); }

}  // namespace motes::web
