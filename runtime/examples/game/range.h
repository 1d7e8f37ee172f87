// The game: a gun that slides to and fro, and fires the library's effects.
#pragma once

#include <motes/watcher.h>

#include <map>
#include <string>
#include <vector>

#include "level.h"

enum class Spell : std::uint8_t { Bullet, Bolt, IceLance, FireLance, Lightning, Hailstorm, Own };

class Range {
 public:
  /// `ownEffect` is the file that Spell::Own plays. This throws if a file doesn't load.
  explicit Range(const std::string& ownEffect);
  Range(const Range&) = delete;
  Range& operator=(const Range&) = delete;

  void aimAt(glm::vec3 point);
  void fire(Spell spell);
  void update(float seconds);

  Level level;
  motes::World world;
  motes::Watcher watcher;
  std::map<std::string, motes::Effect> effects;
  int score = 0;

 private:
  struct Bolt {
    motes::Handle trail;
    glm::vec3 position, velocity;
    float fuse;  ///< The seconds until it bursts in the air.
  };

  void load(const std::string& name, const std::string& path);
  void fly(Bolt& bolt, float seconds);

  glm::vec3 aim_{0, 0, -7};
  std::vector<Bolt> bolts_;
  float time_ = 0;
};
