// Effects from a few lines of JSON, played through the public API.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <vector>

#include "motes/camera.h"
#include "motes/draw_list.h"
#include "motes/motes.h"

namespace motes::test {

/// `keys` are those of the whole effect, after its version.
inline Result<Effect> tryEffect(const std::string& keys, const LoadOptions& options = {}) {
  return loadEffectFromMemory(R"({"motes": 1, )" + keys + "}", "test.json", options);
}

inline Effect effectOf(const std::string& keys, const LoadOptions& options = {}) {
  const Result<Effect> effect = tryEffect(keys, options);
  if (!effect) throw std::runtime_error(effect.error().message());
  return *effect;
}

/// The `emitters` key for emitters named a, b, c and so on, each with a sprite and the given keys.
inline std::string emitters(const std::vector<std::string>& each) {
  std::string text = R"("emitters": [)";
  char name = 'a';
  for (const std::string& keys : each) {
    text += name == 'a' ? "" : ", ";
    text += std::string(R"({"name": ")") + name++ + "\", ";
    if (keys.find("\"renderers\"") == std::string::npos) text += R"("renderers": [{"type": "sprite"}], )";
    text += keys + "}";
  }
  return text + "]";
}

inline std::string burst(int count) {
  return R"("spawners": [{"type": "burst", "count": )" + std::to_string(count) + "}], ";
}
inline std::string rate(double each) {
  return R"("spawners": [{"type": "rate", "rate": )" + std::to_string(each) + "}], ";
}

inline const std::string kFireworks =
    emitters({rate(7) + R"("shape": {"type": "box", "size": [4, 0, 4]}, "modules": [{"type": "gravity"}],
        "initial": {"lifetime": {"min": 0.5, "max": 1}, "speed": 14, "spread": 10},
        "events": [{"on": "death", "emitter": "b", "count": 60}])",
              R"("modules": [{"type": "gravity"}, {"type": "drag", "rate": 1.5}],
        "initial": {"lifetime": {"min": 0.4, "max": 1.2}, "speed": {"min": 4, "max": 6}, "spread": 180},
        "events": [{"on": "death", "emitter": "b", "count": 3, "probability": 0.1, "maxDepth": 2}])"});

/// One kept instance, with no cap on its catch-up.
struct Played {
  explicit Played(const Effect& played, const WorldOptions& worldOptions = {}, PlayOptions options = {})
      : effect(played), world(worldOptions) {
    world.setBudget({.stepsPerUpdate = Budget::kUnlimited});
    options.keep = true;
    options.seed = options.seed.value_or(effect.seed());
    handle = world.play(effect, options);
  }
  explicit Played(const std::string& keys, const PlayOptions& options = {}) : Played(effectOf(keys), {}, options) {}

  /// Plays on in equal frames, moving at a velocity from the origin if one is given.
  Played& run(double seconds, double fps = 60, std::optional<Vec3> velocity = {}) {
    const int frames = std::max(1, static_cast<int>(std::ceil(seconds * fps - 1e-9)));
    for (int frame = 0; frame < frames; ++frame) {
      if (const auto t = static_cast<float>(world.time(handle) + seconds / frames); velocity) {
        world.move(handle, {.position = {velocity->x * t, velocity->y * t, velocity->z * t}});
      }
      world.update(seconds / frames);
      events.insert(events.end(), world.events().begin(), world.events().end());
    }
    return *this;
  }

  /// In order of id, which for one spawner is that of birth.
  std::vector<Particle> particles(int emitter = 0) {
    std::vector<Particle> found;
    world.readParticles(handle, emitter, found);
    std::ranges::sort(found, {}, &Particle::id);
    return found;
  }
  Particle only(int emitter = 0) {
    const std::vector<Particle> found = particles(emitter);
    if (found.size() != 1) throw std::runtime_error(std::to_string(found.size()) + " particles, not 1");
    return found[0];
  }
  [[nodiscard]] std::size_t alive(int emitter = 0) const { return world.stats(handle, emitter).alive; }
  std::uint64_t hash() { return world.hash(handle); }

  /// What a camera that sees everything would draw now.
  std::vector<Sprite> drawn() {
    DrawList list;
    world.extract(Camera::perspective({.eye = {0, 0, 1000}}, 45, 1), list);
    std::vector<Sprite> sprites(list.sprites().begin(), list.sprites().end());
    std::erase_if(sprites, [](const Sprite& sprite) { return sprite.width == 0; });
    return sprites;
  }

  Effect effect;
  World world;
  Handle handle;
  std::vector<Event> events;
};

inline double distance(Vec3 a, Vec3 b = {}) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

inline testing::AssertionResult near(Vec3 got, Vec3 want, double tolerance = 1e-4) {
  if (distance(got, want) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "got (" << got.x << ", " << got.y << ", " << got.z << "), want (" << want.x
                                     << ", " << want.y << ", " << want.z << ") within " << tolerance;
}

template <class Measure>
double mean(const std::vector<Particle>& particles, Measure measure) {
  double sum = 0;
  for (const Particle& particle : particles) sum += measure(particle);
  return sum / static_cast<double>(particles.size());
}

}  // namespace motes::test
