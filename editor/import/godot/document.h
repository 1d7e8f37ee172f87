// Godot's text format: headings in brackets, each followed by its properties.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace motes::foreign::godot {

struct Variant {
  enum class Kind { Null, Number, Text, List, Dictionary, Call };

  Kind kind = Kind::Null;
  int line = 0;
  double number = 0;              ///< `true` is 1.
  std::string text{};             ///< A string, or a call's name.
  std::vector<double> numbers{};  ///< A call's numeric arguments, of which a packed array can have millions.
  std::vector<Variant> items{};   ///< A list's items, a dictionary's keys and values, or a call's other arguments.

  /// A dictionary's member, or null.
  [[nodiscard]] const Variant* find(std::string_view key) const;
  /// A string, or the one within a call such as NodePath("a"). A bare number is spelt out.
  [[nodiscard]] std::string name() const;
};

struct Section {
  std::string tag{};
  int line = 0;
  std::map<std::string, Variant> attributes{}, properties{};
  bool isGodot3 = false;
  std::map<std::string, std::string> savedNames{};  ///< The file's own, for the "type" and properties that are renamed.

  /// As Variant::name. Empty if it is absent.
  [[nodiscard]] std::string attribute(const std::string& key) const;
};

/// The first is the file's own heading. Throws an ImportError that names the line.
std::vector<Section> readSections(std::string_view text);

/// The first sub_resource or ext_resource that nothing refers to, or null.
const Section* findUnusedResource(const std::vector<Section>& sections);

}  // namespace motes::foreign::godot
