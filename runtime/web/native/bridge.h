// What the exports share. src/exports.ts declares them for TypeScript.
//
// Only numbers cross: an object as its address, text as an address and a size, and a struct as a row of doubles. What
// doesn't fit a return value goes back through `reply`.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "model/json.h"
#include "motes/camera.h"
#include "motes/host.h"
#include "motes/world.h"

/// Emscripten exports what is marked as used.
#define MOTES_EXPORT extern "C" __attribute__((used))
#define MOTES_IMPORT(module, name) extern "C" __attribute__((import_module(#module), import_name(#name)))

namespace motes::web {

/// A Handle's bits, which JavaScript sees as a BigInt.
using InstanceId = std::uint64_t;

inline Handle handleOf(InstanceId id) { return std::bit_cast<Handle>(id); }
inline InstanceId idOf(Handle handle) { return handle ? std::bit_cast<InstanceId>(handle) : 0; }

/// Reads a row of doubles in order. Within braces, arguments are evaluated in order too.
class Row {
 public:
  explicit Row(const double* numbers) : next_(numbers) {}

  double number() { return *next_++; }
  float real() { return static_cast<float>(number()); }
  /// The nearest that an int holds.
  int integer();
  bool flag() { return number() != 0; }
  /// NaN stands for none.
  std::optional<double> optional();
  Vec3 vec3() { return {real(), real(), real()}; }
  Quat quat() { return {real(), real(), real(), real()}; }
  Color color() { return {real(), real(), real(), real()}; }
  Transform transform() { return {vec3(), quat(), vec3()}; }
  Camera camera();

 private:
  const double* next_;
};

void reply(std::span<const std::byte> bytes);
void replyJson(const Json& json);

Json toJson(Vec3 vector);
Json toJson(const ParameterValue& value);
Json toJson(std::span<const Diagnostic> diagnostics);

/// What a file is read for. A picture to draw may have been decoded by the browser. One that the simulation depends on
/// is decoded here, as on a server, since JPEG decoders differ in the last bit.
enum class FileUse { Simulation, Drawing };

/// Reads the files that JavaScript has fetched.
FileReader fetchedFiles(FileUse use);

}  // namespace motes::web
