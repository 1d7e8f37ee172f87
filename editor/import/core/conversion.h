// One import under way: the effect so far, its assets, and what has been lost.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <type_traits>

#include "import/core/pictures.h"
#include "import/core/source_files.h"
#include "import/core/term.h"
#include "import/import.h"

namespace motes::foreign {

/// A property. Flags and whole numbers are given as numbers, and take their own kinds when the import finishes.
struct Setting : Property {
  Setting(std::string key, const Term& term) : Property{std::move(key), term.value} {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Setting(std::string key, Number number) : Setting(std::move(key), Term(static_cast<double>(number))) {}
  Setting(std::string key, std::string text) : Property{std::move(key), std::move(text)} {}
  Setting(std::string key, Block block) : Property{std::move(key), std::move(block)} {}
};

Block blockOf(std::string type, std::initializer_list<Setting> settings = {});
/// For `flipbook` and `uvScale`.
Term pairOf(double x, double y);

/// The players of the 2D formats work frame by frame, and this is the frame that their files are tuned at.
inline constexpr double kFrame = 1 / 60.0;
/// Rounded up to a whole number of those.
double wholeFrames(double seconds);

/// What a renderer names, and its size in the source's pixels.
struct Texture {
  std::string name = "builtin:dot";
  double width = 32, height = 32;
};

class Conversion {
 public:
  Conversion(std::string sourcePath, ImportOptions importOptions);

  /// A warning that has already been given is not repeated.
  void warn(const std::string& cause);
  /// Marks the effect as 2D, and gives the metres in a pixel.
  double usePixels();

  /// Runs `load`. If that throws, warns that the texture called `name` has a stand-in, and gives none.
  std::optional<Picture> tryPicture(const std::string& name, const std::function<Picture()>& load);
  /// For a texture that its engine draws as premultiplied. Lists the loss, if the blend `covers` and there is one.
  Picture unpremultiplied(Picture picture, bool covers);
  /// `name` may be any path, and only suggests what to call the file.
  Texture addTexture(const std::string& name, const Picture& picture);
  std::string addAsset(const std::string& name, const std::string& suffix, std::string bytes);

  /// Tidies the effect, and lays out its graph.
  void finish();

  const std::string path;
  const ImportOptions options;
  SourceFiles files;
  Imported result;
  /// With several emitters, the names of values and the warnings say whose they are.
  bool hasManyEmitters = false;

 private:
  std::size_t pixelBytes_ = 0;
};

/// An emitter being built. Each `add` leaves out a block that would do nothing.
class EmitterDraft {
 public:
  /// The name is made unique, if it isn't.
  EmitterDraft(Conversion& owner, const std::string& name);

  [[nodiscard]] EmitterDesc& desc() const { return conversion.result.effect.emitters[index_]; }
  [[nodiscard]] std::string name() const { return std::string(desc().name()); }

  void set(const Setting& setting) const { desc().settings.set(setting); }
  void setInitial(const Setting& setting) const { desc().initial.set(setting); }
  void addSpawner(std::string type, std::initializer_list<Setting> settings) const;
  /// The first setting is the one that has no effect at 0.
  void addModule(std::string type, std::initializer_list<Setting> settings) const;
  /// A `size`, `scale`, `color` or `alpha` module.
  void addFactor(std::string type, const Term& factor) const;
  /// A `set` module.
  void addAssignment(const std::string& attribute, const Term& value) const;
  /// Sets the width at birth and over life, from one value in metres. `typical` is about as large.
  void setSize(const Term& size, double typical) const;

  /// Makes the term a named value, so that every use sees the same random draw. A constant stays as it is.
  [[nodiscard]] Term share(const std::string& role, const Term& term) const;
  /// The same, but a constant gets a name too.
  [[nodiscard]] Term name(const std::string& role, const Term& term) const;
  /// Makes the term an attribute, which keeps the value that it had at birth.
  [[nodiscard]] Term remember(const std::string& role, const Term& term, std::string type = "float") const;

  void warn(const std::string& cause) const;
  /// Lists a feature of the source that the effect lacks.
  void lose(const std::string& feature) const { warn("not converted: " + feature); }
  /// Lists one that is only imitated.
  void approximate(const std::string& feature, const std::string& how) const {
    warn("approximated: " + feature + " (" + how + ")");
  }

  Conversion& conversion;

 private:
  [[nodiscard]] std::string variableName(const std::string& role) const;

  std::size_t index_;
};

}  // namespace motes::foreign
