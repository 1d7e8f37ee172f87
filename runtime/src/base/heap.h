// Where memory comes from when the host doesn't say.
#pragma once

#include <cstddef>
#include <memory_resource>

namespace motes {

inline constexpr std::size_t kHugePageBytes = std::size_t{2} << 20U;

/// The C++ heap. On Linux it asks for huge pages behind blocks of at least kHugePageBytes: going through a million
/// particles otherwise spends a third of its time translating addresses.
std::pmr::memory_resource* heap();

}  // namespace motes
