// The level's boxes, and rays against them. A real game has its physics engine here.
#pragma once

#include <motes/glm.h>
#include <motes/motes.h>

#include <array>

struct Box {
  glm::vec3 centre, size, color;
  glm::quat rotation{1, 0, 0, 0};
};

/// Indices of boxes. They serve as the ids of objects too, so 0, which an instance has by default, is no box.
enum Part : std::uint8_t { kNobody, kGun, kCarriage, kTarget };

struct Hit {
  float fraction = 1;
  glm::vec3 normal{};
  std::size_t box = kNobody;
};

struct Level {
  /// The first box on the way, but for `ignored`.
  [[nodiscard]] Hit cast(glm::vec3 from, glm::vec3 to, std::size_t ignored) const;

  std::array<Box, 12> boxes{{
      {},
      {{0, 1.2, 0}, {0.9, 0.12, 0.12}, {0.1, 0.11, 0.13}},  // The gun, along its X.
      {{0, 0.5, 0}, {0.3, 1, 0.3}, {0.08, 0.13, 0.1}},      // Its carriage.
      {{4, 1.3, -7}, {1.2, 1.2, 0.2}, {0.55, 0.05, 0.04}},  // The target.
      {{4, 0.35, -7}, {0.12, 0.7, 0.12}, {0.2, 0.12, 0.06}},
      {{0, -0.5, 0}, {400, 1, 400}, {0.1, 0.1, 0.09}},        // The floor.
      {{-4, 1.5, -5}, {5, 3, 0.5}, {0.3, 0.25, 0.2}},         // The wall.
      {{-6, 2, -4.7}, {0.08, 0.5, 0.08}, {0.1, 0.06, 0.03}},  // A torch on it.
      {{8, 2.5, -13}, {1, 5, 1}, {0.25, 0.24, 0.22}},         // Pillars, into the fog.
      {{8, 2.5, -21}, {1, 5, 1}, {0.25, 0.24, 0.22}},
      {{8, 2.5, -29}, {1, 5, 1}, {0.25, 0.24, 0.22}},
      {{8, 2.5, -37}, {1, 5, 1}, {0.25, 0.24, 0.22}},
  }};
};
