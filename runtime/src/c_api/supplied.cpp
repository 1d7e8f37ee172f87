#include "c_api/bridge.h"
#include "motes/motes_c_supplied.h"

using namespace motes;
using namespace motes::c_api;

static_assert(static_cast<int>(SuppliedSpace::Instance) == MOTES_SPACE_INSTANCE);

namespace {

template <class Item>
Strided<Item> viewOf(MotesStrided items, size_t count) {
  return {items.first, items.first ? count : 0, items.stride == 0 ? sizeof(Item) : items.stride};
}

SuppliedPoints pointsOf(const MotesSuppliedPoints& points) {
  return {viewOf<Vec3>(points.positions, points.count), viewOf<Vec3>(points.normals, points.count),
          viewOf<Vec3>(points.velocities, points.count), viewOf<Color>(points.colors, points.count),
          static_cast<SuppliedSpace>(points.space)};
}

/// Empty for a size that the world will refuse.
std::span<const float> samplesOf(const float* first, int32_t columns, int32_t rows, int32_t layers) {
  const double count = static_cast<double>(columns) * rows * layers;
  if (!first || count < 0 || count > kMaxFieldSamples) return {};
  return {first, static_cast<size_t>(count)};
}

Transform transformOf(const MotesTransform* transform) { return transform ? fromC(*transform) : Transform{}; }

}  // namespace

bool motes_set_mesh(MotesWorld* world, MotesHandle instance, const char* name, const MotesSuppliedMesh* mesh) {
  const auto set = [&] {
    const auto [positions, normals, velocities, colors, space] = pointsOf(mesh->vertices);
    SuppliedMesh converted{positions, {}, normals, velocities, colors, space};
    if (mesh->indices) {
      converted.indices = std::span(mesh->indices, mesh->index_count);
    } else if (mesh->short_indices) {
      converted.indices = std::span(mesh->short_indices, mesh->index_count);
    } else if (mesh->index_count > 0) {
      return false;
    }
    return world->world.setMesh(fromC(instance), name, converted);
  };
  return guarded(set, world, name, mesh);
}

bool motes_set_points(MotesWorld* world, MotesHandle instance, const char* name, const MotesSuppliedPoints* points) {
  return guarded([&] { return world->world.setPoints(fromC(instance), name, pointsOf(*points)); }, world, name, points);
}

bool motes_set_height_field(MotesWorld* world, const MotesHandle* instance, const char* name,
                            const MotesHeightField* field) {
  const auto set = [&] {
    const HeightField converted{samplesOf(field->heights, field->columns, field->rows, 1),
                                field->columns,
                                field->rows,
                                {field->column_spacing, field->row_spacing},
                                transformOf(field->transform),
                                static_cast<SuppliedSpace>(field->space)};
    return instance ? world->world.setHeightField(fromC(*instance), name, converted)
                    : world->world.setHeightField(name, converted);
  };
  return guarded(set, world, name, field);
}

bool motes_set_distance_field(MotesWorld* world, const MotesHandle* instance, const char* name,
                              const MotesDistanceField* field) {
  const auto set = [&] {
    const DistanceField converted{samplesOf(field->distances, field->columns, field->rows, field->layers),
                                  field->columns,
                                  field->rows,
                                  field->layers,
                                  field->spacing,
                                  transformOf(field->transform),
                                  static_cast<SuppliedSpace>(field->space)};
    return instance ? world->world.setDistanceField(fromC(*instance), name, converted)
                    : world->world.setDistanceField(name, converted);
  };
  return guarded(set, world, name, field);
}

bool motes_clear_supplied(MotesWorld* world, const MotesHandle* instance, const char* name) {
  const auto clear = [&] {
    return instance ? world->world.clearSupplied(fromC(*instance), name) : world->world.clearSupplied(name);
  };
  return guarded(clear, world, name);
}
