#include "bridge.h"

#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "assets/files.h"

MOTES_IMPORT(host, reply) void hostReply(const std::byte* bytes, std::size_t size);
/// Returns the file's size or, negated, that of the reason why it can't be had. `copyFile` then writes those bytes.
MOTES_IMPORT(host, openFile) int hostOpenFile(const char* path, std::size_t size, bool isForDrawing, std::size_t limit);
MOTES_IMPORT(host, copyFile) void hostCopyFile(char* bytes);

namespace motes::web {

int Row::integer() {
  const double given = number();
  return std::isnan(given) ? 0 : static_cast<int>(std::clamp<double>(given, INT32_MIN, INT32_MAX));
}

std::optional<double> Row::optional() {
  const double given = number();
  return std::isnan(given) ? std::nullopt : std::optional(given);
}

Camera Row::camera() {
  Camera camera;
  for (Matrix* matrix : {&camera.view, &camera.projection}) std::ranges::generate(*matrix, [this] { return real(); });
  camera.depthRange = flag() ? DepthRange::OneToZero : DepthRange::MinusOneToOne;
  camera.culling = flag();
  return camera;
}

void reply(std::span<const std::byte> bytes) { hostReply(bytes.data(), bytes.size()); }

void replyJson(const Json& json) {
  const std::string text = printJson(json);
  reply(std::as_bytes(std::span(text)));
}

Json toJson(Vec3 vector) { return Json::Array{vector.x, vector.y, vector.z}; }

Json toJson(const ParameterValue& value) {
  const auto [x, y, z, w] = value.values;
  switch (value.type) {
    case ParameterValue::Type::Float: return x;
    case ParameterValue::Type::Vec3:
    case ParameterValue::Type::Point: return toJson(Vec3{x, y, z});
    case ParameterValue::Type::Color: return Json::Array{x, y, z, w};
    case ParameterValue::Type::Texture: return value.texture;
    case ParameterValue::Type::Gradient: break;
  }
  Json keys = Json::Array{};
  for (const auto& [at, color] : value.gradient.keys) keys.append(Json::Array{at, toJson(ParameterValue(color))});
  return keys;
}

Json toJson(std::span<const Diagnostic> diagnostics) {
  Json list = Json::Array{};
  for (const Diagnostic& each : diagnostics) {
    Json& item = std::get<Json::Array>(list.data).emplace_back(Json::Object{});
    item.add("severity", each.severity == Severity::Error ? "error" : "warning");
    item.add("file", each.file);
    item.add("pointer", each.pointer);
    item.add("line", each.line);
    item.add("column", each.column);
    item.add("cause", each.cause);
    item.add("message", each.message());
  }
  return list;
}

FileReader fetchedFiles(FileUse use) {
  return [use](const std::string& path, std::size_t maxBytes) -> Result<std::string> {
    const int size = hostOpenFile(path.data(), path.size(), use == FileUse::Drawing, maxBytes);
    std::string bytes(static_cast<std::size_t>(std::abs(size)), '\0');
    hostCopyFile(bytes.data());
    if (size < 0) return fileError(path, std::move(bytes));
    return bytes;
  };
}

MOTES_EXPORT std::byte* allocate(std::size_t size) { return new (std::nothrow) std::byte[size]; }
MOTES_EXPORT void release(const std::byte* bytes) { delete[] bytes; }
MOTES_EXPORT std::size_t bytesInUse() { return mallinfo().uordblks; }

}  // namespace motes::web
