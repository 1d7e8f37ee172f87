#include "viewport/subject.h"

#include <algorithm>
#include <cmath>

#include "document/additions.h"
#include "document/estimates.h"
#include "viewport/grid_space.h"

namespace motes::editor {
namespace {

double rounded(double value) { return std::round(value * 1000) / 1000 + 0.0; }

/// In degrees about X, then Y, then Z, as the file has them and as glm::quat takes them.
glm::vec3 toAngles(const glm::quat& rotation) {
  const glm::mat3 m = glm::mat3_cast(glm::normalize(rotation));
  const float level = std::hypot(m[0][0], m[0][1]);
  const bool isLocked = level < 1e-4F;
  glm::vec3 angles(isLocked ? std::atan2(-m[2][1], m[1][1]) : std::atan2(m[1][2], m[2][2]), std::atan2(-m[0][2], level),
                   isLocked ? 0 : std::atan2(m[0][1], m[0][0]));
  angles = glm::degrees(angles);
  // Two sets of angles give each rotation, and [0, 120, 0] reads better than [180, 60, 180].
  glm::vec3 other(angles.x + 180, 180 - angles.y, angles.z + 180);
  for (int i = 0; i < 3; ++i) {
    angles[i] = std::round(angles[i] * 10) / 10;
    other[i] = std::round(std::remainder(other[i], 360.0F) * 10) / 10;
  }
  return glm::length(other) < glm::length(angles) ? other : angles;
}

bool isVector(const PropertyDecl* property) {
  return property && property->type == ValueType::Vec3 &&
         (property->kind == PropertyKind::Fixed || property->kind == PropertyKind::Varying);
}

bool isLength(const PropertyDecl& property) {
  return (property.unitName == "m" && property.name != "position") || property.name == "scale";
}

/// Whether a length changes when its block is stretched along an axis.
bool liesAlong(const PropertyDecl& property, const BlockDecl& owner, int axis) {
  if (axis < 0 || property.type != ValueType::Float || property.kind == PropertyKind::Points) return true;
  const auto isUpright = [](const PropertyDecl& each) { return each.name == "height" || each.name == "length"; };
  if (isUpright(property)) return axis == (owner.find("radius") ? 1 : 0);
  return axis != 1 || std::ranges::none_of(owner.properties, isUpright);
}

void scaleValue(Value& value, const PropertyDecl& property, int axis, double factor) {
  forEachValue(value, [&](Value& part) {
    auto* constant = std::get_if<Constant>(&part.form);
    if (!constant) return;
    const int width = std::max(widthOf(property.type), 1);
    if (axis >= 0) *constant = {widen(*constant, property.type), width};
    for (int i = 0; i < constant->width; ++i) {
      if (axis >= 0 && width > 1 && i != axis) continue;
      constant->parts[i] = std::clamp(rounded(constant->parts[i] * factor), property.min, property.max);
    }
  });
}

/// The property that says where a module is. A chain's is where its tip goes, or else its root.
const char* anchorOf(const Catalog& catalog, const Block& block, const BlockDecl& declaration) {
  for (const char* name : {"position", "goal", "offset", "root"}) {
    const PropertyDecl* property = declaration.find(name);
    if (isVector(property) && isRelevant(catalog, block, declaration.family, *property)) return name;
  }
  return "position";
}

void findTurner(Subject& subject, const EffectDesc& effect, const Block& block, Family family) {
  for (const char* name : {"rotation", "axis"}) {
    if (subject.turner || !isVector(declarationOf(*subject.catalog, block, family, name))) continue;
    const auto parts = typicalValue(*subject.catalog, effect, block, family, name);
    if (!parts) continue;
    subject.turnsDirection = name != std::string_view("rotation");
    subject.rotation = subject.turnsDirection ? glm::quat(glm::vec3(0, 1, 0), toVector(*parts))
                                              : glm::quat(glm::radians(toVector(*parts)));
    if (constantOf(*subject.catalog, block, family, name)) subject.turner = Slot{block.tag, name};
  }
}

void findPoints(Subject& subject) {
  const BlockDecl* declaration = subject.catalog->find(subject.geometryFamily, subject.geometry.type);
  if (!declaration) return;
  for (const PropertyDecl& property : declaration->properties) {
    if (!isRelevant(*subject.catalog, subject.geometry, subject.geometryFamily, property)) continue;
    const auto* points = std::get_if<std::vector<Coordinates>>(
        propertyOf(*subject.catalog, subject.geometry, subject.geometryFamily, property.name));
    for (int i = 0; points && i < std::ssize(*points); ++i)
      subject.points.push_back({subject.geometry.tag, property.name, i});
  }
}

Subject subjectInGrid(const Catalog& catalog, const GridDesc& grid, const Block& block, Family family) {
  const bool isBox = isRegion(family);
  const Block& own = isBox ? block : grid.settings;
  return {.catalog = &catalog,
          .owner = own.tag,
          .position = isBox ? GridSpace(grid).middleOf(boxOf(block, family))
                            : toVector(*constantOf(own, Family::Grid, "position")),
          .mover = Slot{.block = own.tag, .property = "position", .isBox = isBox},
          .geometry = own,
          .geometryFamily = isBox ? family : Family::Grid};
}

/// Stretched along one axis a grid gets more cells; along all of them (`axis` is -1), larger cells.
void resizeInGrid(const Catalog& catalog, GridDesc& grid, Block& block, Family family, int axis, double factor) {
  if (isRegion(family)) return setBox(block, GridSpace(grid).stretched(boxOf(block, family), axis, factor));
  const auto size = *constantOf(catalog, block, family, axis < 0 ? "cellSize" : "size");
  if (axis < 0) return block.set({"cellSize", numberValue(std::max(std::round(size[0] * factor * 1e4), 1.0) / 1e4)});
  Coordinates cells{size[0], size[1], size[2]};
  cells[axis] = std::max(std::round(cells[axis] * factor), 1.0);
  resizeGrid(grid, vectorValue(cells));
}

}  // namespace

std::optional<glm::vec3> Slot::read(const Catalog& catalog, const EffectDesc& effect) const {
  BlockLocation location;
  const Block* found = findBlock(effect, block, &location);
  if (!found) return std::nullopt;
  if (isBox) return GridSpace(effect.grids[location.grid]).middleOf(boxOf(*found, location.family));
  if (point < 0) {
    const auto parts = constantOf(catalog, *found, location.family, property);
    return parts ? std::optional(toVector(*parts)) : std::nullopt;
  }
  const auto* points = std::get_if<std::vector<Coordinates>>(propertyOf(catalog, *found, location.family, property));
  return points && point < std::ssize(*points) ? std::optional(toVector((*points)[point])) : std::nullopt;
}

void Slot::write(const Catalog& catalog, EffectDesc& effect, const glm::vec3& value) const {
  const std::optional<glm::vec3> old = read(catalog, effect);
  if (!old || *old == value) return;
  BlockLocation location;
  Block& found = *findBlock(effect, block, &location);
  if (isBox) return setBox(found, GridSpace(effect.grids[location.grid]).movedTo(boxOf(found, location.family), value));
  const auto update = [&](auto parts) {
    for (int i = 0; i < 3; ++i) {
      if (std::abs(value[i] - (*old)[i]) > 1e-5F) parts[i] = rounded(value[i]);
    }
    return Coordinates{parts[0], parts[1], parts[2]};
  };
  if (point < 0)
    return found.set({property, vectorValue(update(*constantOf(catalog, found, location.family, property)))});
  auto points = std::get<std::vector<Coordinates>>(*propertyOf(catalog, found, location.family, property));
  points[point] = update(points[point]);
  found.set({property, points});
}

bool Subject::canResize() const {
  if (geometryFamily >= Family::Grid) return true;
  const BlockDecl* declaration = catalog->find(geometryFamily, geometry.type);
  return geometry.tag != 0 && declaration && std::ranges::any_of(declaration->properties, isLength);
}

void Subject::turn(EffectDesc& effect, const glm::quat& by) const {
  const std::optional<glm::vec3> old = turner ? turner->read(*catalog, effect) : std::nullopt;
  if (old) turner->write(*catalog, effect, turnsDirection ? by * *old : toAngles(by * rotation));
}

void Subject::resize(EffectDesc& effect, int axis, double factor) const {
  Block* block = findBlock(effect, geometry.tag);
  if (!block || !canResize()) return;
  if (GridDesc* grid = findGrid(effect, owner))
    return resizeInGrid(*catalog, *grid, *block, geometryFamily, axis, factor);
  const BlockDecl& declaration = *catalog->find(geometryFamily, block->type);
  for (const PropertyDecl& property : declaration.properties) {
    const PropertyData* old = propertyOf(*catalog, *block, geometryFamily, property.name);
    if (!old || !isLength(property) || !liesAlong(property, declaration, axis)) continue;
    PropertyData data = *old;
    if (auto* value = std::get_if<Value>(&data)) scaleValue(*value, property, axis, factor);
    if (auto* list = std::get_if<std::vector<Coordinates>>(&data)) {
      for (Coordinates& point : *list) {
        for (int i = 0; i < 3; ++i) point[i] = axis < 0 || axis == i ? rounded(point[i] * factor) : point[i];
      }
    }
    if (data != *old) block->set({property.name, data});
  }
}

std::optional<Subject> subjectOf(const Catalog& catalog, const EffectDesc& effect, Tag tag) {
  BlockLocation location;
  const Block* block = findBlock(effect, tag, &location);
  while (block && location.parent != 0 && location.family != Family::Key)
    block = findBlock(effect, location.parent, &location);
  if (block && location.grid >= 0) return subjectInGrid(catalog, effect.grids[location.grid], *block, location.family);
  if (!block || (location.emitter < 0 && location.family != Family::Link)) return std::nullopt;

  Subject subject{.catalog = &catalog};
  const BlockDecl* declaration = catalog.find(location.family, block->type);
  const bool hasPosition = (location.family == Family::Module || location.family == Family::Key) && declaration &&
                           (isVector(declaration->find("position")) ||
                            std::ranges::find(declaration->properties, PropertyKind::Points, &PropertyDecl::kind) !=
                                declaration->properties.end());
  if (hasPosition) {
    const auto* nested = std::get_if<Block>(propertyOf(catalog, *block, location.family, "shape"));
    subject.geometry = nested ? *nested : *block;
    subject.geometryFamily = nested ? declaration->find("shape")->nested : location.family;
  } else if (location.family == Family::Link) {
    subject.geometry = *block;
    subject.geometryFamily = Family::Link;
  } else {
    const EmitterDesc& emitter = effect.emitters[location.emitter];
    block = &emitter.settings;
    location.family = Family::Emitter;
    subject.geometry = emitter.shape.value_or(Block{.type = "point"});
  }
  subject.owner = block->tag;
  // A path that particles follow starts wherever they are born.
  const char* anchor = hasPosition ? anchorOf(catalog, *block, *declaration) : "position";
  auto position = typicalValue(catalog, effect, *block, location.family, anchor);
  if (!position) {
    const bool isLink = location.family == Family::Link;
    const auto* value = std::get_if<Value>(
        isLink ? propertyOf(*block, Family::Link, "position")
               : propertyOf(effect.emitters[location.emitter].settings, Family::Emitter, "position"));
    position = widen(Estimates(effect).of(*value), ValueType::Vec3);
  }
  subject.position = toVector(*position);
  if (constantOf(catalog, *block, location.family, anchor)) subject.mover = Slot{block->tag, anchor};

  findTurner(subject, effect, *block, location.family);
  findPoints(subject);
  return subject;
}

std::optional<std::array<double, 4>> typicalValue(const Catalog& catalog, const EffectDesc& effect, const Block& block,
                                                  Family family, std::string_view property) {
  const auto* value = std::get_if<Value>(propertyOf(catalog, block, family, property));
  const PropertyDecl* declared = declarationOf(catalog, block, family, property);
  // Counted, because named values may refer to one another in a circle.
  for (int depth = 0; value && declared && depth < 16; ++depth) {
    const Value* next = nullptr;
    const auto* curve = std::get_if<Curve>(&value->form);
    if (std::holds_alternative<Formula>(value->form) || std::holds_alternative<Math>(value->form) ||
        (curve && curve->repeats))
      return widen(Estimates(effect).of(*value), declared->type);
    if (const auto* constant = std::get_if<Constant>(&value->form)) return widen(*constant, declared->type);
    if (const auto* range = std::get_if<Range>(&value->form)) next = &range->ends[1];
    if (const auto* noise = std::get_if<Noise>(&value->form)) next = &noise->ends[1];
    if (curve) next = &curve->keys.back().y;
    if (const auto* reference = std::get_if<ValueRef>(&value->form)) next = findValue(effect, reference->name);
    const auto* reference = std::get_if<ParameterRef>(&value->form);
    if (const NamedBlock* parameter = reference ? findParameter(effect, reference->name) : nullptr)
      next = std::get_if<Value>(propertyOf(parameter->block, Family::Parameter, "default"));
    value = next;
  }
  return std::nullopt;
}

}  // namespace motes::editor
