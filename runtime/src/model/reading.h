// What the parts of the effect reader share: pointers into the file, and the report of what is wrong there.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/declaration.h"
#include "model/json.h"
#include "motes/result.h"

namespace motes {

using Names = std::span<const std::string_view>;

/// Such as `JsonPointer() / "emitters" / 2`. It is spelled out, as "/emitters/2", only when something is wrong.
/// It refers to its parent and its key, and must outlive neither.
class JsonPointer {
 public:
  JsonPointer() = default;

  JsonPointer operator/(std::string_view key) const { return {this, key, kNoIndex}; }
  JsonPointer operator/(std::size_t index) const { return {this, {}, index}; }
  [[nodiscard]] std::string text() const;

 private:
  static constexpr std::size_t kNoIndex = ~std::size_t{0};

  JsonPointer(const JsonPointer* parent, std::string_view key, std::size_t index)
      : parent_(parent), key_(key), index_(index) {}

  const JsonPointer* parent_ = nullptr;
  std::string_view key_;
  std::size_t index_ = kNoIndex;
};

class Report {
 public:
  explicit Report(std::string path) : path_(std::move(path)) {}

  /// A mistake that an EffectDesc can still hold, such as a number out of range. The editor can open such a file.
  void error(const JsonPointer& at, std::string cause);
  /// A mistake that an EffectDesc can't hold, such as text for a number: saving would lose that part of the file.
  void reject(const JsonPointer& at, std::string cause);
  /// Rejects a value of the wrong kind. `wanted` is such as "a number".
  void expected(const JsonPointer& at, std::string_view wanted, const Json& found);
  /// An error such as `unknown emitter "spark"; did you mean "sparks"?`.
  void unknownName(const JsonPointer& at, std::string_view noun, std::string_view name, Names known);
  /// Warns of a key, and returns it to be kept.
  UnknownKey unknownKey(const JsonPointer& object, const JsonMember& member, Names known);

  /// Which of the choices a value spells, in any letter case. Anything else is rejected.
  std::optional<std::size_t> choice(const JsonPointer& at, std::string_view noun, const Json& json, Names choices);
  /// Whether a number lies within the limits. If not, that is an error.
  bool checkLimits(const JsonPointer& at, double number, double min, double max);

  [[nodiscard]] std::size_t errorCount() const { return errors_; }
  [[nodiscard]] bool isAllKept() const { return isAllKept_; }
  /// The first hundred errors and warnings, and a count of any more.
  std::vector<Diagnostic> finish();

 private:
  void add(Severity severity, const JsonPointer& at, std::string cause);

  std::string path_;
  std::vector<Diagnostic> diagnostics_;
  std::size_t errors_ = 0, warnings_ = 0;
  bool isAllKept_ = true;
};

/// What a file's names may refer to. Each list is sorted.
struct DeclaredNames {
  std::vector<std::string_view> parameters, values, emitters;
  std::vector<std::string_view> playables;  ///< The emitters and the links.
};

/// With no `names`, any name is taken.
Value readValue(const Json& json, const JsonPointer& at, const PropertyDecl& property, const DeclaredNames* names,
                Report& report);

class BlockReader {
 public:
  BlockReader(const Catalog& catalog, const DeclaredNames& names, Report& report)
      : catalog_(catalog), names_(names), report_(report) {}

  /// `otherKeys` are those of the same object that the caller reads.
  [[nodiscard]] Block read(const Json& json, const JsonPointer& at, Family family, Names otherKeys = {}) const;

 private:
  [[nodiscard]] Block readAs(const Json& json, const JsonPointer& at, const BlockDecl& declaration,
                             Names otherKeys) const;
  [[nodiscard]] std::optional<PropertyData> readSlot(const Json& json, const JsonPointer& at,
                                                     std::string_view type) const;
  [[nodiscard]] std::optional<PropertyData> readNamedTextures(const Json& json, const JsonPointer& at) const;
  /// A path or {"param": NAME}.
  [[nodiscard]] std::optional<PropertyData> readTexture(const Json& json, const JsonPointer& at,
                                                        const PropertyDecl& property) const;
  [[nodiscard]] const BlockDecl* findDeclaration(const Json& json, const JsonPointer& at, Family family) const;
  [[nodiscard]] std::optional<PropertyData> readProperty(const Json& json, const JsonPointer& at,
                                                         const PropertyDecl& property) const;

  const Catalog& catalog_;
  const DeclaredNames& names_;
  Report& report_;
};

/// None if it isn't an object.
std::optional<EditorDesc> readEditor(const Json& json);

/// Checks that names are usable and distinct, and that no named value depends on itself.
void checkNames(const EffectDesc& effect, Report& report);
/// Checks what grids and events refer to, and spells the names of materials as they are declared.
void checkGrids(EffectDesc& effect, const Catalog& catalog, Report& report);

}  // namespace motes
