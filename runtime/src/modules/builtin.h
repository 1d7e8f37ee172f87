// The table of built-in declarations.
#pragma once

#include "model/declaration.h"

namespace motes {

const Catalog& builtinCatalog();

/// Declares the blocks that share a family, and a heading in the add menu.
struct Category {
  Family family;
  const char* heading;

  [[nodiscard]] BlockDecl block(std::string_view type, std::string_view help, std::vector<PropertyDecl> properties,
                                BlockDecl::Behaviour behaviour, BlockDecl::Check check = nullptr) const {
    return {family, std::string(type), heading, std::string(help), std::move(properties), std::move(behaviour), check};
  }
};

namespace declare {
inline constexpr double kLongestTime = 1e6;
/// A fixed time of up to kLongestTime.
inline PropertyDecl seconds(std::string_view name, double defaultValue, std::string_view help) {
  return number(name, defaultValue, help).fixed().unit("s").limits(0, kLongestTime);
}
inline PropertyDecl metres(std::string_view name, double defaultValue, std::string_view help) {
  return number(name, defaultValue, help).unit("m").atLeast(0).slider(0, 10);
}
inline PropertyDecl perSecond(std::string_view name, double defaultValue, std::string_view help) {
  return number(name, defaultValue, help).unit("1/s").atLeast(0);
}
/// Degrees about X, then Y, then Z.
inline PropertyDecl angles(std::string_view name, std::string_view help) {
  return vec3(name, {0, 0, 0}, help).unit("°").slider(-180, 180);
}
inline PropertyDecl lod(std::string_view help) {
  return vec2("lod", {20, 50}, help).fixed().optional().unit("m").atLeast(0).slider(0, 200);
}
}  // namespace declare

// One for each file of this folder.
void declareSettings(Catalog& catalog);
void declareSpawners(Catalog& catalog);
void declareShapes(Catalog& catalog);
void declareAssetShapes(Catalog& catalog);
void declareForces(Catalog& catalog);
void declareMotion(Catalog& catalog);
void declareAnimation(Catalog& catalog);
void declarePatterns(Catalog& catalog);
void declareHoming(Catalog& catalog);
void declareBeam(Catalog& catalog);
void declareCollision(Catalog& catalog);
void declareSupplied(Catalog& catalog);
void declareVectorFields(Catalog& catalog);
void declareSolvers(Catalog& catalog);
void declareAppearance(Catalog& catalog);
void declareRenderers(Catalog& catalog);
void declareSlots(Catalog& catalog);
void declareGrids(Catalog& catalog);

}  // namespace motes
