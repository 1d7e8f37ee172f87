// Effekseer's files, made from a few lines of settings.
#pragma once

#include <zlib.h>

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "import/core/xml.h"

namespace motes::test {

/// `A{B=1 C=2..3}` stands for <A><B>1</B><C><Min>2</Min><Max>3</Max></C></A>. In a value, ~ is a space.
inline std::string efkXml(std::string_view brief) {
  const auto tagged = [](const std::string& name, const std::string& body) {
    return '<' + name + '>' + body + "</" + name + '>';
  };
  std::string xml, word;
  std::vector<std::string> open;
  for (const char c : std::string(brief) + ' ') {
    if (c != '{' && c != '}' && c != ' ') {
      word += c == '~' ? ' ' : c;
      continue;
    }
    if (const std::size_t equals = word.find('='); equals != std::string::npos) {
      const std::string value = word.substr(equals + 1);
      const std::size_t dots = value.find("..");
      const bool isRange = dots != std::string::npos && value.find('/') == std::string::npos;
      xml += tagged(word.substr(0, equals),
                    isRange ? tagged("Min", value.substr(0, dots)) + tagged("Max", value.substr(dots + 2)) : value);
    }
    if (c == '{') xml += '<' + open.emplace_back(word) + '>';
    if (c == '}') {
      xml += "</" + open.back() + '>';
      open.pop_back();
    }
    word.clear();
  }
  return xml;
}

inline std::string efkNode(const std::string& name, const std::string& settings = "",
                           const std::string& children = "") {
  return "Node{Name=" + name + ' ' + settings + " Children{" + children + "}} ";
}

inline std::string efkproj(const std::string& nodes, const std::string& rest = "ToolVersion=1.70e Version=3") {
  return "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n" +
         efkXml("EffekseerProject{Root{Children{" + nodes + "}} " + rest + '}');
}

/// Side by side, as a little-endian machine holds them.
template <class... Numbers>
std::string bytesOf(Numbers... numbers) {
  std::string bytes;
  (bytes.append(std::bit_cast<std::array<char, sizeof(Numbers)>>(numbers).data(), sizeof(Numbers)), ...);
  return bytes;
}

inline std::string efkChunk(const std::string& name, const std::string& body) {
  return name + bytesOf(static_cast<std::int32_t>(body.size())) + body;
}

/// A project's tree as an .efkefc holds it, before compression.
inline std::string packedTree(const std::string& project) {
  using Table = std::map<std::string, std::uint16_t>;
  Table names, texts;
  const auto idIn = [](Table& table, const std::string& entry) {
    return bytesOf(table.try_emplace(entry, static_cast<std::uint16_t>(table.size())).first->second);
  };
  const auto pack = [&](const auto& self, const std::vector<foreign::XmlElement>& list) -> std::string {
    std::string bytes = bytesOf(static_cast<std::uint16_t>(list.size()));
    for (const foreign::XmlElement& element : list) {
      bytes += idIn(names, element.name);
      bytes += element.children.empty() ? bytesOf(1) + idIn(texts, element.text) + bytesOf(0)
                                        : bytesOf(0, 1) + self(self, element.children);
    }
    return bytes;
  };
  const std::string elements = pack(pack, {foreign::readXml(project)});
  std::string tables;
  for (const Table* table : {&names, &texts}) {
    tables += bytesOf(static_cast<std::uint16_t>(table->size()));
    for (const auto& [entry, id] : *table)
      tables += bytesOf(static_cast<std::uint16_t>(entry.size())) + entry + bytesOf(id);
  }
  return tables + elements;
}

inline std::string efkefc(std::string_view tree) {
  uLongf size = compressBound(tree.size());
  std::string packed(size, '\0');
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(tree.data()), tree.size());
  return "EFKE" + bytesOf(0) + efkChunk("INFO", bytesOf(0)) + efkChunk("EDIT", packed.substr(0, size)) +
         efkChunk("BIN_", "SKFE");
}

/// One triangle, (0, 0, 0), (0, 2, 0) and (1, 0, 0), which is clockwise from +Z. Its vertices are half clear.
inline std::string efkmodel(std::int32_t version) {
  std::string bytes = bytesOf(version) + (version == 2 || version >= 5 ? bytesOf(7.F) : "") + bytesOf(1) +
                      (version >= 5 ? bytesOf(1) : "") + bytesOf(3);
  for (const auto& [x, y] : {std::pair(0.F, 0.F), {0.F, 2.F}, {1.F, 0.F}}) {
    bytes += bytesOf(x, y, 0.F, 0.F, 0.F, 1.F, 0.F, 1.F, 0.F, 1.F, 0.F, 0.F, x, y / 2);
    bytes += (version >= 6 ? bytesOf(0.F, 0.F) : "") + (version > 0 ? "\xFF\xFF\xFF\x80" : "");
  }
  return bytes + bytesOf(1, 0, 1, 2);
}

/// `code` is "DXT1" or the like, or empty for plain pixels of blue, green, red and alpha.
inline std::string dds(int width, int height, const std::string& code, const std::string& data) {
  return "DDS " + bytesOf(124, 0, height, width) + std::string(56, '\0') +
         (code.empty() ? bytesOf(32, 0x41, 0) : bytesOf(32, 4) + code) +
         bytesOf(32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000) + std::string(20, '\0') + data;
}

inline std::string efkmat(const std::string& nodes, const std::string& links) {
  return "EFKM" + bytesOf(3, std::uint64_t{0}) +
         efkChunk("DATA", R"({"Nodes": [)" + nodes + R"(], "Links": [)" + links + "]}" + '\0');
}

}  // namespace motes::test
