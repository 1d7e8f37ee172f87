// The game's C functions, as the hooks of the C++ API. Each gives an empty one for a null or empty struct.
#pragma once

#include <memory>
#include <memory_resource>

#include "motes/host.h"
#include "motes/motes_c.h"

namespace motes::c_api {

FileReader readerOf(const MotesFiles* files);
JobRunner runnerOf(const MotesJobs& jobs);
RayCaster casterOf(const MotesRays& rays);
ObjectLocator locatorOf(const MotesObjects& objects);
std::unique_ptr<std::pmr::memory_resource> resourceOf(const MotesMemory& memory);

/// Whether it has both its functions, or neither.
inline bool isWhole(const MotesMemory& memory) {
  return (memory.allocate == nullptr) == (memory.deallocate == nullptr);
}

}  // namespace motes::c_api
