// Godot's nodes and resources, with their references followed across files.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "import/core/colors.h"
#include "import/core/conversion.h"
#include "import/godot/document.h"
#include "import/godot/options.h"

namespace motes::foreign::godot {

class Project;

struct Document {
  Project* project = nullptr;
  std::string path{};
  std::vector<Section> sections{};
  std::map<std::string, const Section*> internal{}, external{};
};

/// A node or a resource. One that isn't there has no type, and all its properties take their defaults. A property of
/// the wrong kind throws an ImportError.
class Object {
 public:
  /// Takes the section's properties, over any that it has.
  void apply(const Section& section, const Document& document);

  explicit operator bool() const { return !type.empty(); }
  /// Null if it is absent or null.
  [[nodiscard]] const Variant* find(const std::string& key) const;
  [[nodiscard]] std::vector<std::string> keys() const;
  void erase(const std::string& key) { entries_.erase(key); }

  [[nodiscard]] double number(const std::string& key, double byDefault = 0) const;
  [[nodiscard]] bool flag(const std::string& key, bool byDefault = false) const { return number(key, byDefault) != 0; }
  /// An enumeration or a count.
  [[nodiscard]] int whole(const std::string& key, int byDefault = 0) const {
    return static_cast<int>(number(key, byDefault));
  }
  /// The arguments of a call such as Rect2(...) or PackedFloat32Array(...): none, or at least so many.
  [[nodiscard]] std::vector<double> numbers(const std::string& key, std::size_t least = 0) const;
  /// A Vector2 has a z of 0.
  [[nodiscard]] Vector vector(const std::string& key, Vector byDefault = {}) const;
  [[nodiscard]] Rgba color(const std::string& key, const Rgba& byDefault = kWhite) const;
  [[nodiscard]] Object resource(const std::string& key) const;

  /// Whether it is a file whose properties are unknown: a binary one, or a text one with a `problem`.
  [[nodiscard]] bool isUnreadFile() const { return !path.empty() && section->tag == "ext_resource"; }
  /// The bytes of a resource that is a file of another kind, such as a picture. Throws an ImportError.
  [[nodiscard]] std::string readFile() const;

  std::string type;       ///< As Godot 4 calls it.
  std::string savedType;  ///< As the scene does.
  bool isGodot3 = false;
  std::string path;                   ///< As the scene spells it, if it is a file of its own.
  std::string problem;                ///< Why a text file could not be read.
  const Document* namedIn = nullptr;  ///< The file that `path` is relative to.
  const Section* section = nullptr;   ///< Tells one resource from another.

 private:
  struct Entry {
    const Variant* value;
    const Section* section;
    const Document* document;
  };

  [[noreturn]] void refuse(const std::string& key, const std::string& cause) const;

  std::map<std::string, Entry> entries_;
};

struct Node {
  std::string name{};
  std::string path{};  ///< From the root, which is ".".
  const Node* parent = nullptr;
  int number = 0;  ///< Its index in the order of all nodes.
  Object object{};
};

/// The source, and the text files that it refers to. Each is read once.
class Project {
 public:
  Project(std::string_view text, Conversion& owner);

  [[nodiscard]] const Document& source() const { return *source_; }
  /// Throws an ImportError.
  const Document& load(const std::string& path, const Document& from);
  /// The main object of a .tres.
  static Object resourceOf(const Document& document);

  /// The nodes of the scene and of the scenes within it, each after its parent.
  [[nodiscard]] const std::vector<std::unique_ptr<Node>>& nodes() const { return nodes_; }
  /// Follows a NodePath. Null if it leads nowhere.
  [[nodiscard]] const Node* follow(const Node& from, const std::string& path) const;

  Conversion& conversion;
  ProjectOptions options;

 private:
  const Document& add(std::string_view text, const std::string& path);
  void addScene(const Document& document, Node* root, std::vector<const Document*>& within);
  void addInstance(const Section& section, const Document& document, Node& node, std::vector<const Document*>& within);
  Node& nodeAt(const std::string& path, const std::string& name, const Node* parent);

  std::map<std::string, Document> documents_;
  const Document* source_;
  std::vector<std::unique_ptr<Node>> nodes_;
  std::map<std::string, Node*> byPath_;
  std::size_t properties_ = 0;
};

/// The node that it takes its transform, its modulate and its z_index from, or null.
const Node* spatialParentOf(const Node& node, bool is2d);
/// Whether it, or a node that it hangs from, is not `visible`.
bool isHidden(const Node& node, bool is2d);
/// From a node's own axes to the scene's, as Godot has them: in 2D, pixels with y down.
Affine transformOf(const Node& node, bool is2d);

/// Turns the particle nodes of a .tscn, or the material of a .tres, into emitters.
void convert(std::string_view text, Conversion& conversion);

}  // namespace motes::foreign::godot
