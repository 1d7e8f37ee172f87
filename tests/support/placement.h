// An effect plays the same, only moved, turned and scaled, wherever its instance stands.
#pragma once

#include <map>
#include <sstream>

#include "base/vector_math.h"
#include "model/effect_file.h"
#include "modules/builtin.h"
#include "support/playing.h"
#include "world/pose.h"

namespace motes::test {

/// The scale is the same along each axis, but for its signs.
struct Placement {
  const char* name = "the origin";
  Transform transform{};
  UpAxis up = UpAxis::Y;

  [[nodiscard]] float scale() const { return std::abs(transform.scale.x); }
  [[nodiscard]] Vec3 vectorInEffect(Vec3 vector) const {
    const WorldSpace space{.up = up};
    return space.poseIn(transform)->inverseAxes()(space.vectorIn(vector));
  }
  [[nodiscard]] Vec3 pointInEffect(Vec3 point) const { return vectorInEffect(point - transform.position); }
  [[nodiscard]] Vec3 pointInWorld(Vec3 point) const {
    const WorldSpace space{.up = up};
    return space.positionOut(space.poseIn(transform)->positionOf(point));
  }
};

inline const Placement kLarge{"large and turned", {{30, -7, 12}, {0.3F, 0.5F, -0.4F, 0.7F}, {40, 40, 40}}};
inline const Placement kSmall{
    "small and mirrored, with Z up", {{0.02F, 0.01F, 0}, {-0.6F, 0.2F, 0.7F, 0.3F}, {-0.01F, 0.01F, 0.01F}}, UpAxis::Z};

/// With no module that asks for the world's direction, as gravity does by default.
inline std::string textKeptToItself(EffectDesc desc) {
  for (EmitterDesc& emitter : desc.emitters) {
    for (Block& module : emitter.modules) {
      if (builtinCatalog().find(Family::Module, module.type)->find("space"))
        module.set({"space", std::string("effect")});
    }
  }
  return writeEffect(desc, builtinCatalog());
}

inline Result<Effect> keptToItself(EffectDesc desc, const std::string& path, const LoadOptions& options = {}) {
  return loadEffectFromMemory(textKeptToItself(std::move(desc)), path, options);
}

/// What an instance holds and draws, taken back into the effect's own space.
class Outcome {
 public:
  /// The instance travels at `pace`, which is in the effect's own metres.
  Outcome(const Effect& effect, const Placement& at, double seconds, Vec3 pace = {}) {
    const Transform& start = at.transform;
    Played played(effect, {.up = at.up},
                  {.position = start.position, .rotation = start.rotation, .scale = start.scale, .prewarm = 0});
    // A point stays in the world unless the game brings it along.
    for (const ParameterInfo& parameter : effect.parameters()) {
      const ParameterValue& usual = parameter.fallback;
      if (usual.type == ParameterValue::Type::Point)
        played.world.setParameter(played.handle, parameter.name, at.pointInWorld(loadVector(usual.values)));
    }
    constexpr int kFrames = 7;
    for (int frame = 1; frame <= kFrames; ++frame) {
      const Vec3 travel = pace * static_cast<float>(seconds * frame / kFrames);
      if (pace != Vec3{}) played.world.move(played.handle, {at.pointInWorld(travel), start.rotation, start.scale});
      played.world.update(seconds / kFrames);
    }
    for (int emitter = 0; emitter < std::ssize(effect.emitterNames()); ++emitter) {
      for (Particle p : played.particles(emitter)) {
        p.position = at.pointInEffect(p.position);
        p.velocity = at.vectorInEffect(p.velocity);
        p.size /= at.scale();
        particles_[{effect.emitterNames()[emitter], p.id}] = p;
      }
    }
    DrawList list;
    Camera camera = Camera::perspective({.eye = at.pointInWorld({3, 5, 40}), .target = start.position}, 45, 1);
    camera.culling = false;
    played.world.extract(camera, list);
    addDrawing(list, at);
  }

  [[nodiscard]] std::size_t count() const { return particles_.size(); }

  /// Rounding differs from place to place, and bounces and turbulence magnify it, so `strays` is the share of particles
  /// that may differ.
  [[nodiscard]] testing::AssertionResult matches(const Outcome& wanted, double strays = 0) const {
    std::ostringstream example;
    std::size_t different = particles_.size() - std::min(particles_.size(), wanted.particles_.size());
    for (const auto& [key, want] : wanted.particles_) {
      const auto found = particles_.find(key);
      const testing::AssertionResult same =
          found == particles_.end() ? testing::AssertionFailure() << "it is missing" : areAlike(found->second, want);
      different += same ? 0 : 1;
      if (!same && example.view().empty()) example << "; in " << key.first << ", " << same.message();
    }
    if (static_cast<double>(different) > strays * static_cast<double>(wanted.count()))
      return testing::AssertionFailure() << different << " of " << wanted.count() << " particles differ"
                                         << example.str();
    for (const auto& [name, want] : wanted.drawn_) {
      const Sum got = drawn_.contains(name) ? drawn_.at(name) : Sum{};
      const double tolerance = (2e-3 + 2 * strays) * want.size + 1e-3;
      if (const testing::AssertionResult same = near(got.total, want.total, tolerance); !same)
        return testing::AssertionFailure() << "the sum of " << name << ": " << same.message();
    }
    return testing::AssertionSuccess();
  }

 private:
  struct Sum {
    Vec3 total{};
    double size = 0;
  };

  static testing::AssertionResult areAlike(const Particle& got, const Particle& want) {
    const auto close = [](const char* what, Vec3 a, Vec3 b, double share) {
      return near(a, b, share * (1 + distance(b))) << " for its " << what;
    };
    const auto tint = [](const Particle& p) { return Vec3{p.color.r, p.color.g, p.color.b}; };
    for (const testing::AssertionResult& result :
         {close("position", got.position, want.position, 2e-3), close("velocity", got.velocity, want.velocity, 1e-2),
          close("colour", tint(got), tint(want), 1e-2),
          close("size, alpha and age", {got.size, got.color.a, got.age}, {want.size, want.color.a, want.age}, 2e-3)}) {
      if (!result) return result;
    }
    return testing::AssertionSuccess();
  }

  /// Records have no ids, so each kind of measure is summed.
  void addDrawing(const DrawList& list, const Placement& at) {
    const auto add = [&](const char* name, Vec3 value) {
      Sum& sum = drawn_[name];
      sum = {sum.total + value, sum.size + distance(value)};
    };
    const float shrink = 1 / at.scale();
    for (std::size_t i = 0; i < list.sprites().size(); ++i) {
      const Sprite& sprite = list.sprites()[i];
      const Material& material = *list.materials()[static_cast<std::size_t>(sprite.material)];
      if (material.facing == Facing::Ribbon || sprite.width == 0) continue;
      add("sprites' places", at.pointInEffect(sprite.position));
      add("sprites' sizes", Vec3{std::abs(sprite.width), sprite.height, 0} * shrink);
      add("sprites' colours", {sprite.color.r, sprite.color.g, sprite.color.a});
      const float distortion = material.blend == Blend::Distort ? material.distortion : 0;
      add("materials' lengths", Vec3{material.cameraOffset, material.softDistance, distortion} * shrink);
      // These have their tops towards the world's up, as gravity is towards its down.
      if (material.facing == Facing::Camera || material.facing == Facing::Eye || material.geometry == Geometry::Decal)
        continue;
      add("sprites' axes",
          at.vectorInEffect(list.details()[i].up) * (material.facing == Facing::Velocity ? 1 : at.scale()));
    }
    for (const MeshInstance& mesh : list.meshes()) {
      add("meshes' places", at.pointInEffect(mesh.position));
      if (list.materials()[static_cast<std::size_t>(mesh.material)]->facing == Facing::Camera) continue;
      add("meshes' x axes", at.vectorInEffect(mesh.x));
      add("meshes' y axes", at.vectorInEffect(mesh.y));
    }
    for (const Light& light : list.lights()) {
      add("lights' places", at.pointInEffect(light.position));
      add("lights' reaches", {light.radius * shrink, light.color.a, 0});
    }
  }

  std::map<std::pair<std::string, std::uint64_t>, Particle> particles_;
  std::map<std::string, Sum> drawn_;
};

}  // namespace motes::test
