// What a game may take over: files, jobs, ray casts and where its objects are. Memory goes through
// std::pmr::memory_resource. A hook must not throw, but for a resource's std::bad_alloc.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "motes/handle.h"
#include "motes/result.h"
#include "motes/types.h"

namespace motes {

/// Returns the bytes at a UTF-8 path. It should refuse a file of more than `maxBytes` without reading it.
using FileReader = std::function<Result<std::string>(const std::string& path, std::size_t maxBytes)>;

/// The default FileReader, which reads from disk.
Result<std::string> readFile(const std::string& path, std::size_t maxBytes);

/// Calls `job(i)` once for each i from 0 to `count` - 1, on any threads and in any order, and returns when all
/// have. Jobs never wait for one another, so running them one after another is correct too.
using JobRunner = std::function<void(int count, const std::function<void(int)>& job)>;

/// A particle's path through one step, in the world.
struct Ray {
  Vec3 from{}, to{};
  Handle instance{};           ///< The particle's. One call may bring the rays of several.
  std::uint64_t userData = 0;  ///< The instance's, such as the shooter to ignore.
  int layer = 0;  ///< The `layer` of its `collide` module, from 0 to 31. The game gives it a meaning.
};

struct RayHit {
  float fraction = 1;  ///< How far along the ray the hit is, from 0 to 1. Leave it at 1 for a miss.
  Vec3 normal{};       ///< Points out of the surface.
};

/// Fills one hit for each ray. It is only called on the thread that called into the World.
using RayCaster = std::function<void(std::span<const Ray> rays, std::span<RayHit> hits)>;

/// One of the game's own objects, such as an entity or a bone, by whatever number the game likes.
enum class ObjectId : std::uint64_t {};

/// Says where an object is now, in the world, or gives none if it is gone. World::attach and World::update call it on
/// their own thread, and it must not call into the world.
using ObjectLocator = std::function<std::optional<Transform>(ObjectId object)>;

}  // namespace motes
