// An Effekseer project: the tree of settings that both .efkproj and .efkefc hold.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "import/core/geometry.h"
#include "import/core/xml.h"

namespace motes::foreign::effekseer {

inline constexpr std::string_view kEfkefcMark = "EFKE";

struct Bounds {
  double low = 0, high = 0;

  [[nodiscard]] bool isFixed() const { return low == high; }
  [[nodiscard]] double middle() const { return (low + high) / 2; }
};

/// A setting, which may be absent: a file leaves out whatever has its default. One of the wrong kind throws an
/// ImportError.
class Element {
 public:
  Element(const XmlElement* xml = nullptr) : xml_(xml) {}

  explicit operator bool() const { return xml_ != nullptr; }
  /// Follows names with slashes between them.
  Element operator[](std::string_view path) const;
  [[nodiscard]] std::string_view name() const { return xml_ ? std::string_view(xml_->name) : std::string_view(); }
  [[nodiscard]] std::vector<Element> children() const;
  /// Whether two settings say the same, whatever they are called.
  [[nodiscard]] bool isLike(Element other) const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] double number(double byDefault = 0) const;
  [[nodiscard]] int whole(int byDefault = 0) const;
  [[nodiscard]] bool flag(bool byDefault = false) const;
  /// From `Min` and `Max`, or from one bare number.
  [[nodiscard]] Bounds bounds(double byDefault = 0) const;
  [[nodiscard]] Vector vector(Vector byDefault = Vector(0)) const;

 private:
  const XmlElement* xml_;
};

/// A version of the tool as a number that sorts: 1.70 is 170030, and its second alpha 170002.
constexpr int toolVersion(int release, int stage = 30) { return release * 100 + stage; }

struct Project {
  XmlElement xml;
  int version = 0;

  Element operator[](std::string_view path) const { return Element(&xml)[path]; }
};

/// Reads either container, and moves what older versions kept elsewhere to where 1.8 has it.
Project readProject(std::string_view bytes);
void migrate(Project& project);

}  // namespace motes::foreign::effekseer
