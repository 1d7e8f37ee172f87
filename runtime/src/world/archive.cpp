#include "world/archive.h"

#include <algorithm>

#include "base/hashing.h"

namespace motes {
namespace {

constexpr std::uint64_t kMagic = 0x504e537365746f4dULL;  // "MotesSNP"
constexpr std::size_t kChecksumBytes = sizeof(std::uint64_t);

std::uint64_t littleEndian(std::span<const std::byte> bytes) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) bits |= std::to_integer<std::uint64_t>(bytes[i]) << (8 * i);
  return bits;
}

}  // namespace

std::uint64_t snapshotChecksum(std::span<const std::byte> bytes) {
  std::uint64_t sum = bytes.size();
  for (; bytes.size() > 8; bytes = bytes.subspan(8)) sum = combine(sum, littleEndian(bytes.first(8)));
  return combine(sum, littleEndian(bytes));
}

ArchiveWriter::ArchiveWriter(SnapshotKind kind) { (*this)(kMagic, kSnapshotVersion, kind); }

void ArchiveWriter::put(std::uint64_t bits, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) bytes_.push_back(static_cast<std::byte>(bits >> (8 * i)));
}

void ArchiveWriter::text(const std::string& text) {
  (*this)(static_cast<std::uint32_t>(text.size()));
  for (const char c : text) (*this)(c);
}

std::vector<std::byte> ArchiveWriter::finish() && {
  (*this)(snapshotChecksum(bytes_));
  return std::move(bytes_);
}

ArchiveReader::ArchiveReader(std::span<const std::byte> bytes, SnapshotKind kind) : rest_(bytes) {
  if (bytes.size() < sizeof(kMagic) || read<std::uint64_t>() != kMagic) refuse("this is not a Motes snapshot");
  if (const auto version = read<std::uint32_t>(); version > kSnapshotVersion) {
    refuse("the snapshot has version " + std::to_string(version) + ", and this release reads up to " +
           std::to_string(kSnapshotVersion));
  }
  const auto found = read<SnapshotKind>();
  if (!require(rest_.size() >= kChecksumBytes)) return;
  rest_ = rest_.first(rest_.size() - kChecksumBytes);
  require(snapshotChecksum(bytes.first(bytes.size() - kChecksumBytes)) == littleEndian(bytes.last(kChecksumBytes)));
  if (found != kind)
    refuse(kind == SnapshotKind::World ? "the snapshot is of one instance, not of a world"
                                       : "the snapshot is of a world, not of one instance");
}

std::uint64_t ArchiveReader::take(std::size_t size) {
  if (!require(rest_.size() >= size)) return 0;
  const std::uint64_t bits = littleEndian(rest_.first(size));
  rest_ = rest_.subspan(size);
  return bits;
}

std::uint32_t ArchiveReader::count(std::size_t itemBytes) {
  const auto items = read<std::uint32_t>();
  return require(items <= rest_.size() / itemBytes) ? items : 0;
}

std::string ArchiveReader::text() {
  std::string text(count(1), '\0');
  for (char& c : text) c = read<char>();
  return text;
}

bool ArchiveReader::require(bool condition) {
  if (!condition && !problem_) refuse("the snapshot is damaged or cut short");
  return !problem_;
}

void ArchiveReader::refuse(std::string cause) {
  if (!problem_) problem_ = std::move(cause);
}

}  // namespace motes
