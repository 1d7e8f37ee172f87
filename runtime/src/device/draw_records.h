// The plain records in which a draw list asks a device to draw.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <vector>

#include "motes/camera.h"

namespace motes {

struct CompiledRenderer;
class DeviceInstance;

struct DeviceView {
  Matrix view;
  std::array<std::array<float, 4>, 6> planes;  ///< Of the frustum: each a normal that points inwards, and an offset.
  Vec3 eye;
  std::uint32_t isOrthographic;
};

/// One renderer of one instance. Against what the CPU draws, it is sorted as a whole.
struct DeviceSource {
  DeviceInstance* part;
  const CompiledRenderer* renderer;
  std::uint32_t emitter;
  std::uint32_t rendererIndex;  ///< The renderer's index among all of the effect's.
  std::uint32_t material;       ///< An index into DrawList::materials().
  int pass;
  float scale;                ///< Multiplies the renderer's lengths.
  std::uint32_t recordsEach;  ///< The most that one particle adds: more than 1 for a smoothed ribbon.
  std::uint32_t shown;        ///< Particles and control points, as last reported.
  std::uint64_t playOrder;    ///< Of its instance.
  Vec3 middle;                ///< Of its particles, in the game's world.
  float depth = 0;            ///< Of `middle`.
  std::uint32_t slice = 0;
  bool isSorted = false;
};

/// Neighbouring sources that one draw call can take. Their particles are sorted together.
struct DeviceBatch {
  std::uint32_t material = 0;
  std::uint32_t before = 0;  ///< The index in DrawList::batches() of the one that follows it.
  std::uint32_t slice = 0;
  std::uint32_t firstSource = 0, endSource = 0;
  std::uint32_t shown = 0;  ///< The sum of its sources' `shown`.
  bool isMesh = false, isRing = false, hasDetail = false, isSorted = false;
};

/// The device's own buffers for a list's batches.
class DeviceRecords {
 public:
  virtual ~DeviceRecords() = default;
};

struct DeviceDrawing {
  explicit DeviceDrawing(std::pmr::memory_resource* memory) : sources(memory), lightSources(memory), batches(memory) {}

  std::pmr::vector<DeviceSource> sources, lightSources;  ///< Valid only during an extraction.
  std::pmr::vector<DeviceBatch> batches;
  std::shared_ptr<DeviceRecords> records;
};

}  // namespace motes
