#include "files/stamp.h"

#include <zlib.h>

#include <QCryptographicHash>
#include <QFile>
#include <QtEndian>
#include <optional>

namespace motes::files {
namespace {

using namespace std::string_literals;

constexpr std::size_t kDigestDigits = 40;

enum class Container { Png, Gif, WebP, Mp4 };

std::string prefixOf(Maker maker) { return "motes " + nameOf(maker) + " sha1:"; }

std::optional<Container> containerOf(std::string_view bytes) {
  if (bytes.size() < 16) return std::nullopt;
  if (bytes.starts_with("\x89PNG")) return Container::Png;
  if (bytes.starts_with("GIF8")) return Container::Gif;
  if (bytes.starts_with("RIFF") && bytes.substr(8).starts_with("WEBP")) return Container::WebP;
  if (bytes.substr(4).starts_with("ftyp")) return Container::Mp4;
  return std::nullopt;
}

std::string bigEndian(std::size_t number) {
  std::string bytes(4, '\0');
  qToBigEndian(static_cast<quint32>(number), bytes.data());
  return bytes;
}

std::string littleEndian(std::size_t number) {
  const std::string bytes = bigEndian(number);
  return {bytes.rbegin(), bytes.rend()};
}

std::string pngChunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return bigEndian(data.size()) + body +
         bigEndian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

/// What a file of the format must end with.
std::string trailerOf(Container container) {
  return container == Container::Png ? pngChunk("IEND", {}) : container == Container::Gif ? ";" : "";
}

/// The end of a stamped file: a text chunk, a comment, an unknown chunk or a free box, and then the trailer.
std::string endingOf(Container container, const std::string& stamp) {
  const std::size_t size = stamp.size();
  switch (container) {
    case Container::Png: return pngChunk("tEXt", "Software\0"s + stamp) + trailerOf(container);
    case Container::Gif: return "\x21\xFE"s + static_cast<char>(size) + stamp + '\0' + trailerOf(container);
    case Container::WebP: return "mots" + littleEndian(size) + stamp + std::string(size % 2, '\0');
    default: return bigEndian(size + 8) + "free" + stamp;
  }
}

/// Empty if it can't be read. Valid while the file is open.
std::string_view mapped(QFile& file) {
  const uchar* bytes = file.map(0, file.size());
  return bytes ? std::string_view(reinterpret_cast<const char*>(bytes), file.size()) : std::string_view();
}

bool isIntactPicture(std::string_view bytes, Container container, Maker maker) {
  const std::size_t endingSize = endingOf(container, blankStamp(maker)).size();
  if (bytes.size() < endingSize) return false;
  return bytes.ends_with(endingOf(container, prefixOf(maker) + digestOf(bytes.substr(0, bytes.size() - endingSize))));
}

bool isIntactText(std::string_view bytes, Maker maker) {
  std::string text(bytes);
  // Version control may have changed the line ends.
  std::erase(text, '\r');
  const std::string blank = blankStamp(maker);
  return text == fillStamp(std::string(text).replace(text.rfind(prefixOf(maker)), blank.size(), blank), maker);
}

}  // namespace

std::string nameOf(Maker maker) {
  constexpr const char* kNames[] = {"save", "render", "bake", "import", "export", "share"};
  return kNames[static_cast<int>(maker)];
}

std::string digestOf(std::string_view bytes) {
  return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha1).toHex().toStdString();
}

Provenance provenanceOf(const std::filesystem::path& file, Maker maker, const Catalog& catalog) {
  QFile opened(file);
  const std::string_view bytes = opened.open(QIODevice::ReadOnly) ? mapped(opened) : std::string_view();
  if (maker == Maker::Save) return readEffect(bytes, {}, catalog).effect ? Provenance::Own : Provenance::Foreign;
  if (bytes.rfind(prefixOf(maker)) == std::string_view::npos) return Provenance::Foreign;
  const std::optional<Container> container = containerOf(bytes);
  const bool isIntact = container ? isIntactPicture(bytes, *container, maker) : isIntactText(bytes, maker);
  return isIntact ? Provenance::Own : Provenance::Edited;
}

std::string stampPicture(const std::filesystem::path& file, Maker maker) {
  QFile opened(file);
  const auto cause = [&] { return opened.errorString().toStdString(); };
  if (!opened.open(QIODevice::ReadWrite | QIODevice::ExistingOnly)) return cause();
  const std::string_view bytes = mapped(opened);
  if (bytes.empty()) return cause();
  const std::optional<Container> container = containerOf(bytes);
  if (!container) return {};

  const auto writeAt = [&](std::size_t offset, const std::string& part) {
    return opened.seek(static_cast<qint64>(offset)) &&
           opened.write(part.data(), std::ssize(part)) == std::ssize(part) && opened.flush();
  };
  const std::string_view body = bytes.substr(0, bytes.size() - trailerOf(*container).size());
  // A RIFF file starts with the length of all that follows its first eight bytes.
  if (container == Container::WebP &&
      !writeAt(4, littleEndian(body.size() + endingOf(*container, blankStamp(maker)).size() - 8))) {
    return cause();
  }
  return writeAt(body.size(), endingOf(*container, prefixOf(maker) + digestOf(body))) ? std::string() : cause();
}

std::string blankStamp(Maker maker) { return prefixOf(maker) + std::string(kDigestDigits, '0'); }

std::string fillStamp(std::string text, Maker maker) {
  const std::string blank = blankStamp(maker), stamp = prefixOf(maker) + digestOf(text);
  text.replace(text.rfind(blank), blank.size(), stamp);
  return text;
}

std::string stampedText(EffectDesc effect, Maker maker, const Catalog& catalog) {
  std::vector<UnknownKey>& keys = effect.editor.unknown;
  std::erase_if(keys, [](const UnknownKey& key) { return key.name == "origin"; });
  keys.push_back({"origin", '"' + blankStamp(maker) + '"'});
  return fillStamp(writeEffect(effect, catalog), maker);
}

}  // namespace motes::files
