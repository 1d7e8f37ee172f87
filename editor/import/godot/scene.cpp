#include "import/godot/scene.h"

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "import/core/text.h"
#include "import/godot/godot3.h"

namespace motes::foreign::godot {
namespace {

using Kind = Variant::Kind;

constexpr std::size_t kMostNodes = 100'000, kMostProperties = 2'000'000, kDeepestScenes = 16, kLongestPath = 4096;

bool isText(const std::string& path) {
  const std::string name = asciiLowerCase(path);
  return name.ends_with(".tres") || name.ends_with(".tscn");
}

bool isModest(double number) { return std::abs(number) <= 1e9; }

std::string joined(const std::string& parent, const std::string& child) {
  if (parent == "." || child == ".") return parent == "." ? child : parent;
  return parent + '/' + child;
}

std::string savedNameOf(const Section& section, const std::string& key, const std::string& byDefault) {
  const auto found = section.savedNames.find(key);
  return found == section.savedNames.end() ? byDefault : found->second;
}

/// Godot saves a `transform`. It also reads the parts, which is how people write one.
Affine localOf3d(const Object& node) {
  if (const Variant* given = node.find("transform"); given && given->text == "Transform3D") {
    const std::vector<double> m = node.numbers("transform", 12);
    return {{m[0], m[3], m[6]}, {m[1], m[4], m[7]}, {m[2], m[5], m[8]}, {m[9], m[10], m[11]}};
  }
  const Vector turn = node.vector("rotation", radians(node.vector("rotation_degrees")));
  const Vector scale = node.vector("scale", kOnes);
  glm::dmat4 local = translate(glm::dmat4(1), node.vector("position"));
  local = rotate(rotate(rotate(local, turn.y, kAxisY), turn.x, kAxisX), turn.z, kAxisZ);
  return Affine(glm::scale(local, scale));
}

/// Depth is scaled as x is, so that what is even in the plane is even.
Affine localOf2d(const Object& node) {
  if (const Variant* given = node.find("transform"); given && given->text == "Transform2D") {
    const std::vector<double> m = node.numbers("transform", 6);
    return {{m[0], m[1], 0}, {m[2], m[3], 0}, kAxisZ * std::hypot(m[0], m[1]), {m[4], m[5], 0}};
  }
  const double turn = node.number("rotation", glm::radians(node.number("rotation_degrees")));
  const double lean = turn + node.number("skew");
  const Vector scale = node.vector("scale", kOnes);
  Affine local{Vector{std::cos(turn), std::sin(turn), 0} * scale.x,
               Vector{-std::sin(lean), std::cos(lean), 0} * scale.y, kAxisZ * std::abs(scale.x), Vector{}};
  // A Control is placed by its offsets, and turns about a pivot.
  const Vector corner{node.number("offset_left"), node.number("offset_top"), 0}, pivot = node.vector("pivot_offset");
  local[kOrigin] = node.vector("position", corner) + pivot - glm::dmat3(local) * pivot;
  return local;
}

}  // namespace

void Object::apply(const Section& given, const Document& document) {
  section = &given;
  if (const std::string named = given.attribute("type"); !named.empty()) {
    type = named;
    savedType = savedNameOf(given, "type", named);
    isGodot3 = given.isGodot3;
  }
  for (const auto& [key, value] : given.properties) entries_[key] = {&value, &given, &document};
}

void Object::refuse(const std::string& key, const std::string& cause) const {
  const Entry& entry = entries_.at(key);
  const std::string fault = savedNameOf(*entry.section, key, key) + ' ' + cause;
  if (entry.document == &entry.document->project->source()) throw ImportError(fault, entry.value->line);
  throw ImportError("on line " + std::to_string(entry.value->line) + " of " + fileNameOf(entry.document->path) + ", " +
                    fault);
}

const Variant* Object::find(const std::string& key) const {
  const auto found = entries_.find(key);
  return found == entries_.end() || found->second.value->kind == Kind::Null ? nullptr : found->second.value;
}

std::vector<std::string> Object::keys() const {
  std::vector<std::string> all;
  all.reserve(entries_.size());
  for (const auto& [key, entry] : entries_) all.push_back(key);
  return all;
}

double Object::number(const std::string& key, double byDefault) const {
  const Variant* value = find(key);
  if (!value) return byDefault;
  if (value->kind != Kind::Number || !isModest(value->number)) refuse(key, "must be a number within ±1,000,000,000");
  return value->number;
}

std::vector<double> Object::numbers(const std::string& key, std::size_t least) const {
  const Variant* value = find(key);
  if (!value) return {};
  if (value->kind != Kind::Call || value->numbers.size() < least || !std::ranges::all_of(value->numbers, isModest)) {
    refuse(key, "must hold " + (least > 0 ? std::to_string(least) + ' ' : "") + "numbers within ±1,000,000,000");
  }
  return value->numbers;
}

Vector Object::vector(const std::string& key, Vector byDefault) const {
  const std::vector<double> parts = numbers(key, 2);
  return parts.empty() ? byDefault : Vector{parts[0], parts[1], parts.size() > 2 ? parts[2] : 0};
}

Rgba Object::color(const std::string& key, const Rgba& byDefault) const {
  const std::vector<double> parts = numbers(key, 3);
  return parts.empty() ? byDefault : Rgba{parts[0], parts[1], parts[2], parts.size() > 3 ? parts[3] : 1};
}

Object Object::resource(const std::string& key) const {
  const Variant* value = find(key);
  if (!value) return {};
  const Document& document = *entries_.at(key).document;
  const bool isInternal = value->text == "SubResource";
  if (!isInternal && value->text != "ExtResource") refuse(key, "must be a SubResource or an ExtResource");
  const auto& sections = isInternal ? document.internal : document.external;
  const auto found = sections.find(value->name());
  if (found == sections.end()) refuse(key, "refers to " + inQuotes(value->name()) + ", which the file doesn't hold");

  Object result;
  result.apply(*found->second, document);
  if (isInternal) return result;
  const std::string file = found->second->attribute("path");
  try {
    if (isText(file)) result = Project::resourceOf(document.project->load(file, document));
  } catch (const ImportError& error) {
    result.problem = error.what();
  }
  result.path = file;
  result.namedIn = &document;
  return result;
}

std::string Object::readFile() const {
  if (!problem.empty()) throw ImportError(problem);
  SourceFiles& files = namedIn->project->conversion.files;
  return files.read(files.findInProject(path, namedIn->path));
}

Project::Project(std::string_view text, Conversion& owner)
    : conversion(owner), source_(&add(text, owner.files.source())) {
  conversion.files.useGodotProject();
  options = readProjectOptions(conversion.files);
  std::vector<const Document*> within;
  addScene(*source_, nullptr, within);
}

const Document& Project::add(std::string_view text, const std::string& path) {
  std::vector<Section> sections = readSections(text);
  const double format = parseNumber(sections[0].attribute("format")).value_or(3);
  if (format < 2) throw ImportError("this is a Godot 2 file; only Godot 3 and 4 are read", sections[0].line);
  if (format < 3) restateGodot3(sections);
  Document& document = documents_[path] = {this, path, std::move(sections)};
  for (const Section& section : document.sections) {
    if (section.tag == "sub_resource") document.internal[section.attribute("id")] = &section;
    if (section.tag == "ext_resource") document.external[section.attribute("id")] = &section;
  }
  return document;
}

const Document& Project::load(const std::string& path, const Document& from) {
  const std::string found = conversion.files.findInProject(path, from.path);
  const auto known = documents_.find(found);
  return known != documents_.end() ? known->second : add(decodeText(conversion.files.read(found)), found);
}

Object Project::resourceOf(const Document& document) {
  const auto found = std::ranges::find(document.sections, "resource", &Section::tag);
  if (found == document.sections.end()) throw ImportError("the file is cut short: it has no [resource]");
  Object result;
  result.type = document.sections[0].attribute("type");
  result.apply(*found, document);
  return result;
}

Node& Project::nodeAt(const std::string& path, const std::string& name, const Node* parent) {
  if (nodes_.size() == kMostNodes) throw ImportError("it has more than the limit of 100,000 nodes");
  if (path.size() > kLongestPath) throw ImportError("a node's path is longer than the limit of 4,096 characters");
  Node*& node = byPath_[path];
  if (!node)
    node = nodes_.emplace_back(std::make_unique<Node>(Node{name, path, parent, static_cast<int>(nodes_.size())})).get();
  return *node;
}

void Project::addScene(const Document& document, Node* root, std::vector<const Document*>& within) {
  within.push_back(&document);
  for (const Section& section : document.sections) {
    if (section.tag != "node") continue;
    properties_ += section.properties.size() + 1;
    if (properties_ > kMostProperties) throw ImportError("its scenes have more than the limit of 2,000,000 properties");
    const std::string name = section.attribute("name");
    Node* node = root = root ? root : &nodeAt(".", name, nullptr);
    if (section.attributes.contains("parent")) {
      // A parent within a scene that couldn't be read is missing, and its nearest ancestor stands in.
      const std::string parent = joined(root->path, section.attribute("parent")).substr(0, kLongestPath);
      std::string known = parent;
      while (!byPath_.contains(known))
        known = known.find('/') == std::string::npos ? "." : known.substr(0, known.rfind('/'));
      node = &nodeAt(joined(parent, name), name, byPath_.at(known));
    }
    if (section.attributes.contains("instance")) addInstance(section, document, *node, within);
    node->object.apply(section, document);
  }
  within.pop_back();
}

void Project::addInstance(const Section& section, const Document& document, Node& node,
                          std::vector<const Document*>& within) {
  const auto found = document.external.find(section.attribute("instance"));
  const std::string path =
      found == document.external.end() ? section.attribute("instance") : found->second->attribute("path");
  // A model is a scene too, but it holds no particles.
  if (!isText(path) && !path.ends_with(".scn") && found != document.external.end()) return;
  const Document* scene = nullptr;
  try {
    scene = &load(path, document);
    if (std::ranges::find(within, scene) != within.end()) throw ImportError("it holds itself");
    if (within.size() == kDeepestScenes) throw ImportError("scenes are nested deeper than the limit of 16");
  } catch (const ImportError& error) {
    return conversion.warn("not converted: the scene " + inQuotes(path) + " (" + error.what() + ")");
  }
  addScene(*scene, &node, within);
}

const Node* Project::follow(const Node& from, const std::string& path) const {
  const Node* node = &from;
  for (std::size_t start = 0; node && start < path.size();) {
    const std::size_t end = std::min(path.find('/', start), path.size());
    const std::string part = path.substr(start, end - start);
    const auto child = byPath_.find(joined(node->path, part));
    node = part == ".." ? node->parent : child == byPath_.end() ? nullptr : child->second;
    // "%Name" is the one node of that name, wherever it is.
    if (part.starts_with('%')) {
      const auto named = std::ranges::find_if(nodes_, [&](const auto& each) { return each->name == part.substr(1); });
      node = named == nodes_.end() ? nullptr : named->get();
    }
    start = end + 1;
  }
  return node;
}

const Node* spatialParentOf(const Node& node, bool is2d) {
  constexpr std::string_view kWithoutTransform[] = {"AnimationPlayer",    "AudioStreamPlayer", "CanvasLayer", "Node",
                                                    "ParallaxBackground", "SubViewport",       "Timer",       "Window",
                                                    "WorldEnvironment"};
  if (!node.parent || node.object.flag("top_level")) return nullptr;
  const std::string& type = node.parent->object.type;
  const bool passesOn =
      !type.ends_with(is2d ? "3D" : "2D") && std::ranges::find(kWithoutTransform, type) == std::end(kWithoutTransform);
  return passesOn ? node.parent : nullptr;
}

bool isHidden(const Node& node, bool is2d) {
  for (const Node* each = &node; each; each = spatialParentOf(*each, is2d)) {
    if (!each->object.flag("visible", true)) return true;
  }
  return false;
}

Affine transformOf(const Node& node, bool is2d) {
  Affine transform(1);
  for (const Node* each = &node; each; each = spatialParentOf(*each, is2d)) {
    transform = (is2d ? localOf2d(each->object) : localOf3d(each->object)) * glm::dmat4(transform);
  }
  if (!isModest(length(transform[kOrigin]) + length(transform[0]) + length(transform[1]) + length(transform[2]))) {
    throw ImportError("the transform of " + inQuotes(node.name) + " is beyond the limit of ±1,000,000,000");
  }
  return transform;
}

}  // namespace motes::foreign::godot
