// What a game supplies to a World. Each call checks all of its input, then gets its memory, and only then changes
// anything.
#include <algorithm>
#include <bit>
#include <cstring>

#include "base/hashing.h"
#include "world/world_state.h"

namespace motes {
namespace {

constexpr float kLargest = 1e15F;

bool isSound(float number) { return std::abs(number) <= kLargest; }
bool isSound(Vec3 v) { return isSound(v.x) && isSound(v.y) && isSound(v.z); }
bool isSound(Color c) { return isSound(Vec3{c.r, c.g, c.b}) && isSound(c.a); }

template <class Item>
Item itemOf(const Strided<Item>& items, std::size_t index) {
  std::array<float, sizeof(Item) / sizeof(float)> parts;
  std::memcpy(parts.data(), reinterpret_cast<const std::byte*>(items.first) + index * items.stride, sizeof parts);
  return std::bit_cast<Item>(parts);
}

template <class Item>
bool isSoundOrEmpty(const Strided<Item>& items, std::size_t count) {
  if (items.count == 0) return true;
  if (items.count != count || !items.first || items.stride < sizeof(Item)) return false;
  for (std::size_t i = 0; i < count; ++i) {
    if (!isSound(itemOf(items, i))) return false;
  }
  return true;
}

bool isSpace(SuppliedSpace space) { return space == SuppliedSpace::World || space == SuppliedSpace::Instance; }

/// From the game's axes to those that a Supply has.
WorldSpace axesFor(const WorldState& world, SuppliedSpace space) {
  return {.up = space == SuppliedSpace::World ? UpAxis::Y : world.space.up};
}

/// One name among an instance's supplies or, with no instance, among those that all share.
class Recipient {
 public:
  Recipient(WorldState& world, std::optional<Handle> handle, std::string_view name)
      : world_(world), instance_(handle ? world.instances.findToChange(*handle) : nullptr), name_(hashText(name)) {
    supplies_ = instance_ ? &instance_->supplies : handle ? nullptr : &world.sharedSupplies;
  }

  [[nodiscard]] bool wants(SupplyKind kind) const {
    const auto isIt = [&](const CompiledSupply& wanted) { return wanted.name == name_ && wanted.kind == kind; };
    return instance_ ? std::ranges::any_of(instance_->effect->supplies, isIt) : supplies_ != nullptr;
  }
  [[nodiscard]] Supply* find(SupplyKind kind) const {
    const auto found =
        std::ranges::find_if(*supplies_, [&](const Supply& each) { return each.name == name_ && each.kind == kind; });
    return found == supplies_->end() ? nullptr : &*found;
  }
  [[nodiscard]] Ticks now() const { return instance_->clock.now; }

  /// Finds or adds the supply, and lets `reserve` get its memory. Null if there is none to get.
  template <class Reserve>
  [[nodiscard]] Supply* prepare(SupplyKind kind, const Reserve& reserve) const {
    Supply* supply = find(kind);
    const bool fits = fitsInMemory([&] {
      if (supply) return reserve(*supply);
      Supply added(name_, kind, &world_.memory);
      reserve(added);
      supply = &supplies_->emplace_back(std::move(added));
    });
    return fits ? supply : nullptr;
  }

  void finish(Supply& supply, SuppliedSpace space) const {
    supply.isInWorld = space == SuppliedSpace::World;
    supply.shift = world_.space.shift;
    tellInstances();
  }

  [[nodiscard]] bool clear() const {
    const bool hadAny =
        supplies_ && std::erase_if(*supplies_, [&](const Supply& each) { return each.name == name_; }) > 0;
    if (hadAny) tellInstances();
    return hadAny;
  }

 private:
  void tellInstances() const {
    for (Instance& instance : instance_ ? std::span(instance_, 1) : world_.instances.slots()) {
      if (!instance.effect || instance.effect->supplies.empty()) continue;
      writeSupplyFlags(world_, instance);
      instance.previewIsCurrent = false;
    }
  }

  WorldState& world_;
  Instance* instance_;
  std::uint64_t name_;
  Supplies* supplies_;
};

void copyVectors(const Strided<Vec3>& from, const WorldSpace& axes, std::pmr::vector<Vec3>& to) {
  to.resize(from.count);
  for (std::size_t i = 0; i < from.count; ++i) to[i] = axes.vectorIn(itemOf(from, i));
}

void measureAreas(SuppliedSurface& surface) {
  surface.areas.resize(surface.indices.size() / 3);
  double total = 0;
  for (std::size_t i = 0; i < surface.areas.size(); ++i) {
    const auto corner = [&](std::size_t which) { return surface.positions[surface.indices[3 * i + which]]; };
    const Vec3 normal = cross(corner(1) - corner(0), corner(2) - corner(0));
    const double x = normal.x, y = normal.y, z = normal.z;
    surface.areas[i] = total += std::sqrt(x * x + y * y + z * z);
  }
}

/// Keeps the pose that the surface now leaves, if its velocities are to follow from that.
void depart(SuppliedSurface& surface, bool derivesVelocities, Vec3 shift, Ticks now) {
  // A second pose before an update takes the place of the first.
  const bool hasKeptIt = surface.travels && surface.arrival == kNever && !surface.lastPositions.empty();
  if (!derivesVelocities) surface.lastPositions.clear();
  if (derivesVelocities && !hasKeptIt) surface.lastPositions.swap(surface.positions);
  if (shift != Vec3{}) {
    for (Vec3& position : surface.lastPositions) position = position + shift;
  }
  surface.departure = now;
  surface.arrival = kNever;
  surface.jumps = false;
}

bool setSurface(WorldState& world, const Recipient& recipient, const SuppliedMesh& mesh, bool isMesh) {
  const FloatMode mode;
  const std::size_t count = mesh.positions.count;
  const std::size_t indexCount = std::visit([](auto indices) { return indices.size(); }, mesh.indices);
  const auto areVertices = [&](auto indices) { return indices.empty() || std::ranges::max(indices) < count; };
  if (!recipient.wants(SupplyKind::Surface) || !isSpace(mesh.space) || count == 0 || count > kMaxSuppliedElements ||
      indexCount % 3 != 0 || indexCount / 3 > kMaxSuppliedElements || !std::visit(areVertices, mesh.indices) ||
      !isSoundOrEmpty(mesh.positions, count) || !isSoundOrEmpty(mesh.normals, count) ||
      !isSoundOrEmpty(mesh.velocities, count) || !isSoundOrEmpty(mesh.colors, count)) {
    return false;
  }
  const Supply* last = recipient.find(SupplyKind::Surface);
  const bool isAsLong = last && last->surface.positions.size() == count, isNewPose = isMesh && indexCount == 0;
  if (isNewPose && (!isAsLong || last->surface.indices.empty())) return false;
  // Points at one index of two lists may have nothing to do with each other, as with bullet hits.
  const bool travels = last && !last->surface.jumps && last->isInWorld == (mesh.space == SuppliedSpace::World) &&
                       ((isMesh && isAsLong) || mesh.velocities.count > 0);
  const bool derivesVelocities = travels && mesh.velocities.count == 0;

  Supply* supply = recipient.prepare(SupplyKind::Surface, [&](Supply& room) {
    SuppliedSurface& surface = room.surface;
    reserveAmply(surface.positions, count);
    reserveAmply(surface.lastPositions, derivesVelocities ? count : 0);
    reserveAmply(surface.normals, mesh.normals.count);
    reserveAmply(surface.velocities, mesh.velocities.count);
    reserveAmply(surface.colors, mesh.colors.count);
    reserveAmply(surface.indices, indexCount);
    reserveAmply(surface.areas, indexCount / 3);
  });
  if (!supply) return false;
  SuppliedSurface& surface = supply->surface;
  depart(surface, derivesVelocities, supply->shiftSinceGiven(world.space), recipient.now());
  surface.travels = travels;
  const WorldSpace axes = axesFor(world, mesh.space);
  copyVectors(mesh.positions, axes, surface.positions);
  copyVectors(mesh.normals, axes, surface.normals);
  copyVectors(mesh.velocities, axes, surface.velocities);
  if (!isNewPose || mesh.colors.count > 0) surface.colors.resize(mesh.colors.count);
  for (std::size_t i = 0; i < mesh.colors.count; ++i) surface.colors[i] = itemOf(mesh.colors, i);
  if (!isNewPose)
    std::visit([&](auto indices) { surface.indices.assign(indices.begin(), indices.end()); }, mesh.indices);
  measureAreas(surface);
  recipient.finish(*supply, mesh.space);
  return true;
}

struct GivenField {
  SupplyKind kind;
  std::span<const float> values;
  std::array<int, 3> size;
  Vec3 spacing;  ///< Along the grid's axes.
  Transform transform;
  SuppliedSpace space;
};

bool setField(WorldState& world, const Recipient& recipient, const GivenField& given) {
  const FloatMode mode;
  const bool holdsHeights = given.kind == SupplyKind::Heights;
  const auto [columns, rows, layers] = given.size;
  const Vec3 spacing = given.spacing, scale = absolute(given.transform.scale);
  const std::optional<Pose> pose = WorldSpace{}.poseIn(given.transform);
  const auto isLength = [](float length) { return length * kMaxScale >= 1 && length <= kMaxScale; };
  if (!recipient.wants(given.kind) || !isSpace(given.space) || !pose ||
      std::min({columns, holdsHeights ? 2 : rows, layers}) < 2 || given.values.size() > kMaxFieldSamples ||
      static_cast<double>(columns) * rows * layers != static_cast<double>(given.values.size()) ||
      !std::ranges::all_of(std::array{spacing.x, spacing.y, spacing.z, scale.x, scale.y, scale.z}, isLength) ||
      !std::ranges::all_of(given.values, [](float value) { return isSound(value); })) {
    return false;
  }
  Supply* supply = recipient.prepare(given.kind, [&](Supply& room) { room.field.values.reserve(given.values.size()); });
  if (!supply) return false;

  SampledField& field = supply->field;
  field.size = given.size;
  field.values.resize(given.values.size());
  std::ranges::transform(given.values, field.values.begin(), [&](float value) { return value / spacing.y; });
  const WorldSpace axes = axesFor(world, given.space);
  const auto toGrid = [&](Vec3 vector) {
    Vec3 own = pose->inverseAxes()(axes.vectorOut(vector));
    if (holdsHeights && world.space.up == UpAxis::Z) std::swap(own.y, own.z);
    if (holdsHeights && world.space.up == UpAxis::NegativeY) own.y = -own.y;
    return Vec3{own.x / spacing.x, own.y / spacing.y, own.z / spacing.z};
  };
  field.origin = axes.vectorIn(given.transform.position);
  field.toGrid = {toGrid({1, 0, 0}), toGrid({0, 1, 0}), toGrid({0, 0, 1})};
  recipient.finish(*supply, given.space);
  return true;
}

GivenField given(const HeightField& field) {
  return {SupplyKind::Heights, field.heights, {field.columns, 1, field.rows}, {field.spacing.x, 1, field.spacing.y},
          field.transform,     field.space};
}

GivenField given(const DistanceField& field) {
  return {SupplyKind::Distances,
          field.distances,
          {field.columns, field.rows, field.layers},
          {field.spacing, field.spacing, field.spacing},
          field.transform,
          field.space};
}

}  // namespace

bool World::setMesh(Handle instance, std::string_view name, const SuppliedMesh& mesh) {
  return setSurface(*state_, {*state_, instance, name}, mesh, true);
}

bool World::setPoints(Handle instance, std::string_view name, const SuppliedPoints& points) {
  return setSurface(*state_, {*state_, instance, name},
                    {points.positions, {}, points.normals, points.velocities, points.colors, points.space}, false);
}

bool World::setHeightField(Handle instance, std::string_view name, const HeightField& field) {
  return setField(*state_, {*state_, instance, name}, given(field));
}

bool World::setDistanceField(Handle instance, std::string_view name, const DistanceField& field) {
  return setField(*state_, {*state_, instance, name}, given(field));
}

bool World::setHeightField(std::string_view name, const HeightField& field) {
  return setField(*state_, {*state_, std::nullopt, name}, given(field));
}

bool World::setDistanceField(std::string_view name, const DistanceField& field) {
  return setField(*state_, {*state_, std::nullopt, name}, given(field));
}

bool World::clearSupplied(Handle instance, std::string_view name) { return Recipient(*state_, instance, name).clear(); }

bool World::clearSupplied(std::string_view name) { return Recipient(*state_, std::nullopt, name).clear(); }

}  // namespace motes
