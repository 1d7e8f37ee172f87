// What the files of the C API share: the objects behind its pointers, and the guard that keeps exceptions in.
#pragma once

#include <bit>
#include <string>
#include <type_traits>
#include <vector>

#include "c_api/hooks.h"
#include "motes/draw_list.h"
#include "motes/motes.h"
#include "motes/motes_c.h"

struct MotesError {
  std::string message;
};

struct MotesEffect {
  motes::Effect effect;
  std::string warnings;
};

struct MotesWorld {
  std::unique_ptr<std::pmr::memory_resource> memory;  ///< First, since the world gives its memory back to it.
  motes::World world;
  std::vector<motes::Particle> particles{};  ///< Kept, so that reading them out each frame allocates nothing.
};

struct MotesDrawList {
  std::unique_ptr<std::pmr::memory_resource> memory;
  motes::DrawList list;
};

namespace motes::c_api {

/// Gives false, null or zeros if a pointer is null or the work throws.
template <class Work, class... Pointers>
std::invoke_result_t<Work> guarded(const Work& work, const Pointers*... needed) noexcept {
  try {
    if (((needed != nullptr) && ...)) return work();
    return {};
  } catch (...) {
    return {};
  }
}

/// The same for work that returns nothing: true if it ran to its end.
template <class Work, class... Pointers>
bool completes(const Work& work, const Pointers*... needed) noexcept {
  return guarded([&] { return work(), true; }, needed...);
}

/// Empties the caller's error, if it wants one.
inline void clear(MotesError** error) {
  if (error) *error = nullptr;
}

template <class T>
bool succeeded(const Result<T>& result, MotesError** error) {
  if (!result && error) *error = new MotesError{result.error().message()};
  return static_cast<bool>(result);
}

/// The C structs mirror the C++ ones, so nothing is copied.
template <class C, class Cpp>
C* mirror(std::span<Cpp> records) {
  static_assert(sizeof(C) == sizeof(Cpp) && alignof(C) == alignof(Cpp) && std::is_standard_layout_v<Cpp>);
  return reinterpret_cast<C*>(records.data());
}

MotesEffect* wrap(const Result<Effect>& result, MotesError** error);

inline Vec3 fromC(MotesVec3 vector) { return std::bit_cast<Vec3>(vector); }
inline Handle fromC(MotesHandle handle) { return std::bit_cast<Handle>(handle); }
inline Transform fromC(const MotesTransform& transform) { return std::bit_cast<Transform>(transform); }
inline MotesVec3 toC(Vec3 vector) { return std::bit_cast<MotesVec3>(vector); }
inline MotesHandle toC(Handle handle) { return std::bit_cast<MotesHandle>(handle); }

}  // namespace motes::c_api
