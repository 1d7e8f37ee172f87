// Particle Designer's model, which a cocos2d .plist and a Starling .pex both describe.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>

#include "import/core/conversion.h"

namespace motes::foreign::designer {

struct Entry {
  /// The monostate stands for what no setting holds, such as a list or a dictionary.
  std::variant<std::monostate, double, std::string> value{};
  int line = 0;
};

using Entries = std::map<std::string, Entry>;

/// A file's settings, by their names in a plist, in any letter case.
class Settings {
 public:
  /// Throws an ImportError if they are no effect.
  Settings(Format format, const Entries& entries, Conversion& conversion);

  [[nodiscard]] bool isPex() const { return format_ == Format::Pex; }
  [[nodiscard]] bool has(const std::string& key) const { return find(key) != nullptr; }
  /// Throws an ImportError for a value that is no number.
  [[nodiscard]] double number(const std::string& key, double byDefault = 0) const;
  [[nodiscard]] std::string text(const std::string& key) const;

 private:
  [[nodiscard]] const Entry* find(const std::string& key) const;

  Format format_;
  Entries entries_;
  Conversion* conversion_;
};

/// XML or binary.
Settings readPlist(std::string_view bytes, Conversion& conversion);
Settings readPex(std::string_view bytes, Conversion& conversion);
/// The members of the file's top dictionary.
Entries readBinaryPlist(std::string_view bytes);

void convert(const Settings& settings, Conversion& conversion);
/// Texture, blending, size and colour.
void convertAppearance(const Settings& settings, const EmitterDraft& emitter);

}  // namespace motes::foreign::designer
