#include "world/archive.h"

#include <hwy/base.h>

#include <algorithm>
#include <array>

#include "base/hashing.h"

namespace motes {
namespace {

constexpr std::uint64_t kMagic = 0x504e537365746f4dULL;  // "MotesSNP"
constexpr std::size_t kChecksumBytes = sizeof(std::uint64_t);

std::uint64_t littleEndian(std::span<const std::byte> bytes) {
  std::uint64_t bits = 0;
  if (!bytes.empty()) std::memcpy(&bits, bytes.data(), bytes.size());
  return bits;
}

/// Folds whole rows of words into `sum`, and returns the rest. Each column has a chain of its own, so that the
/// processor works on all at once.
std::span<const std::byte> foldRows(std::span<const std::byte> bytes, std::uint64_t& sum) {
  std::array<std::uint64_t, 8> columns{};
  for (; bytes.size() >= sizeof columns; bytes = bytes.subspan(sizeof columns)) {
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const std::uint64_t word = littleEndian(bytes.subspan(8 * i, 8));
      columns[i] = std::rotl(columns[i] + word * kMix64First, 29) * kMix64Second;
    }
  }
  for (const std::uint64_t column : columns) sum = combine(sum, column);
  return bytes;
}

}  // namespace

std::uint64_t snapshotChecksum(std::span<const std::byte> bytes) {
  std::uint64_t sum = bytes.size();
  ArchiveReader header(bytes);
  header.take(sizeof kMagic);
  if (header.read<std::uint32_t>() > 1) bytes = foldRows(bytes, sum);
  for (; bytes.size() > 8; bytes = bytes.subspan(8)) sum = combine(sum, littleEndian(bytes.first(8)));
  return combine(sum, littleEndian(bytes));
}

ArchiveWriter::ArchiveWriter(SnapshotKind kind) { (*this)(kMagic, kSnapshotVersion, kind); }

void ArchiveWriter::reserve(std::size_t bytes) { bytes_.resize(std::max(bytes_.size(), bytes)); }

void ArchiveWriter::put(const std::string& text) {
  put(static_cast<std::uint32_t>(text.size()));
  std::ranges::copy(std::as_bytes(std::span(text)), extend(text.size()));
}

std::vector<std::byte> ArchiveWriter::finish() && {
  put(snapshotChecksum(bytes()));
  bytes_.resize(size_);
  // A game may keep many, for rolling back.
  if (bytes_.capacity() > size_ + size_ / 2) bytes_.shrink_to_fit();
  return std::move(bytes_);
}

ArchiveReader::ArchiveReader(std::span<const std::byte> bytes, SnapshotKind kind) : rest_(bytes) {
  if (bytes.size() < sizeof(kMagic) || read<std::uint64_t>() != kMagic) refuse("this is not a Motes snapshot");
  version_ = read<std::uint32_t>();
  require(version_ > 0);
  if (version_ > kSnapshotVersion) {
    refuse("the snapshot has version " + std::to_string(version_) + ", and this release reads up to " +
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

std::uint32_t ArchiveReader::count(std::size_t itemBytes) {
  const auto items = read<std::uint32_t>();
  return require(items <= rest_.size() / itemBytes) ? items : 0;
}

std::string ArchiveReader::text() {
  const std::span<const std::byte> bytes = take(count(1));
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void ArchiveReader::refuseAsDamaged() { refuse("the snapshot is damaged or cut short"); }

void ArchiveReader::refuse(std::string cause) {
  if (!problem_) problem_ = std::move(cause);
}

}  // namespace motes
