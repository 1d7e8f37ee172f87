#include "assets/files.h"

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "assets/paths.h"
#include "model/file_format.h"

namespace motes {
namespace {

namespace fs = std::filesystem;

constexpr const char* kNullInPath = "the path holds a null character";

std::string tooLarge(std::uintmax_t size, std::size_t limit) {
  constexpr std::size_t kMebibyte = std::size_t{1} << 20;
  const bool round = limit > 0 && limit % kMebibyte == 0;
  return "the file is too large: it has " + std::to_string(size) + " bytes, and the limit is " +
         (round ? std::to_string(limit / kMebibyte) + " MiB" : std::to_string(limit) + " bytes");
}

Result<std::string> readFromDisk(const std::string& path, std::size_t maxBytes) {
  const fs::path native(std::u8string(path.begin(), path.end()));
  std::error_code failure;
  const fs::file_status status = fs::status(native, failure);
  if (status.type() == fs::file_type::not_found) return fileError(path, "no such file");
  if (failure) return fileError(path, "can't open the file: " + failure.message());
  if (fs::is_directory(status)) return fileError(path, "this is a directory, not a file");
  // Opening a pipe can block for ever, and a device may never end.
  if (!fs::is_regular_file(status)) return fileError(path, "this is a pipe, socket or device, not a regular file");

  const std::uintmax_t size = fs::file_size(native, failure);
  if (failure) return fileError(path, "can't open the file: " + failure.message());
  if (size > maxBytes) return fileError(path, tooLarge(size, maxBytes));

  std::ifstream stream(native, std::ios::binary);
  if (!stream) return fileError(path, "can't open the file: " + std::generic_category().message(errno));
  std::string bytes(static_cast<std::size_t>(size), '\0');
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
    return fileError(path, "can't read the file to its end");
  }
  return bytes;
}

}  // namespace

Error fileError(const std::string& path, std::string cause) {
  return {{Diagnostic{.file = path, .cause = std::move(cause)}}};
}

std::string firstCause(const Error& error) {
  return error.diagnostics.empty() ? "can't read the file" : error.diagnostics.front().cause;
}

Result<std::string> readFile(const std::string& path, std::size_t maxBytes) {
  if (path.empty()) return fileError(path, "the path is empty");
  if (path.find('\0') != std::string::npos) return fileError(path, kNullInPath);
  try {
    return readFromDisk(path, maxBytes);
  } catch (const std::bad_alloc&) {
    return fileError(path, "there isn't enough memory to read the file");
  } catch (const std::system_error&) {
    return fileError(path, "the path isn't valid UTF-8");  // Only where paths are converted, as on Windows.
  }
}

Result<std::string> readThrough(const FileReader& files, const std::string& path, std::size_t maxBytes) {
  if (!files) return readFile(path, maxBytes);
  if (path.find('\0') != std::string::npos) return fileError(path, kNullInPath);
  return files(normalizePath(path), maxBytes);
}

Result<std::string> readAsset(const std::string& path, const FileReader& files) {
  Result<std::string> bytes = readThrough(files, path, kMaxAssetBytes);
  if (!bytes) return fileError(path, firstCause(bytes.error()));
  if (bytes->size() > kMaxAssetBytes) return fileError(path, tooLarge(bytes->size(), kMaxAssetBytes));
  if (auto cause = lfsPointerCause(*bytes)) return fileError(path, std::move(*cause));
  return bytes;
}

}  // namespace motes
