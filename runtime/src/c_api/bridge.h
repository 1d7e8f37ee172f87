// What the files of the C API share: the objects behind its pointers, and the guard that keeps exceptions in.
#pragma once

#include <bit>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "c_api/hooks.h"
#include "motes/draw_list.h"
#include "motes/lighting.h"
#include "motes/motes.h"
#include "motes/motes_c.h"

struct MotesError {
  std::vector<motes::Diagnostic> diagnostics;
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
  std::vector<motes::Handle> handles{};      ///< Likewise.
  motes::ParameterInfo parameter{};          ///< What motes_parameter last pointed into.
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

/// A copy for the caller to free, or null if there are none.
MotesError* listOf(std::span<const Diagnostic> diagnostics);
/// Whether all are only warnings. The caller is given them either way, if it wants them.
bool hasNoError(std::span<const Diagnostic> diagnostics, MotesError** error);
/// False past the end.
bool describe(std::span<const Diagnostic> diagnostics, std::size_t index, MotesDiagnostic* diagnostic);

template <class T>
bool succeeded(const Result<T>& result, MotesError** error) {
  if (!result && error) *error = listOf(result.error().diagnostics);
  return static_cast<bool>(result);
}

/// The C structs mirror the C++ ones, so nothing is copied.
template <class C, class Cpp>
C* mirror(std::span<Cpp> records) {
  static_assert(sizeof(C) == sizeof(Cpp) && alignof(C) == alignof(Cpp) && std::is_standard_layout_v<Cpp>);
  return reinterpret_cast<C*>(records.data());
}

inline const char* orEmpty(const char* text) { return text ? text : ""; }

/// Whether a number from the caller names one of an enum's values, of which `last` is the highest.
inline bool isUpTo(int32_t value, int32_t last) { return value >= 0 && value <= last; }

/// It points into both.
MotesParameter describe(const std::string& name, const ParameterValue& value);

MotesEffect* wrap(const Effect& effect);
/// Null, with the error set, if it failed.
MotesEffect* wrap(const Result<Effect>& result, MotesError** error);
MotesLoadOptions loadOptionsOf(const MotesFiles* files);
LoadOptions loadOptionsFromC(const MotesLoadOptions* options);

/// None if it is null, or has an unknown depth range.
std::optional<Camera> cameraOf(const MotesCamera* camera);
/// Give it one that isUpTo MOTES_BACKEND_GPU.
inline std::optional<Backend> backendOf(int32_t backend) {
  if (backend == MOTES_BACKEND_AS_FILE) return std::nullopt;
  return backend == MOTES_BACKEND_GPU ? Backend::Gpu : Backend::Cpu;
}
inline int32_t toC(Backend backend) { return backend == Backend::Gpu ? MOTES_BACKEND_GPU : MOTES_BACKEND_CPU; }

inline Vec2 fromC(MotesVec2 vector) { return std::bit_cast<Vec2>(vector); }
inline Color fromC(MotesColor color) { return std::bit_cast<Color>(color); }
inline Vec3 fromC(MotesVec3 vector) { return std::bit_cast<Vec3>(vector); }
inline Handle fromC(MotesHandle handle) { return std::bit_cast<Handle>(handle); }
inline Transform fromC(const MotesTransform& transform) { return std::bit_cast<Transform>(transform); }
inline MotesVec3 toC(Vec3 vector) { return std::bit_cast<MotesVec3>(vector); }
inline MotesHandle toC(Handle handle) { return std::bit_cast<MotesHandle>(handle); }
inline MotesTransform toC(const Transform& transform) { return std::bit_cast<MotesTransform>(transform); }
inline MotesVec2 toC(Vec2 vector) { return std::bit_cast<MotesVec2>(vector); }
inline MotesColor toC(Color color) { return std::bit_cast<MotesColor>(color); }

inline Lighting fromC(const MotesLighting& lighting) {
  const std::span lights(lighting.lights, lighting.lights ? lighting.light_count : 0);
  return {fromC(lighting.to_sun),
          fromC(lighting.sun),
          fromC(lighting.ambient),
          {mirror<const Light>(lights), lights.size()}};
}

inline MotesLighting toC(const Lighting& lighting) {
  return {toC(lighting.toSun), toC(lighting.sun), toC(lighting.ambient), mirror<const MotesLight>(lighting.lights),
          lighting.lights.size()};
}

}  // namespace motes::c_api
