// Which nodes become emitters, and in what order they are drawn.
#include <algorithm>

#include "authoring/model.h"
#include "import/core/text.h"
#include "import/godot/particles.h"

namespace motes::foreign::godot {
namespace {

bool isParticleNode(const Node& node) {
  const std::string& type = node.object.type;
  return type == "GPUParticles2D" || type == "GPUParticles3D" || type == "CPUParticles2D" || type == "CPUParticles3D";
}

std::string shownPath(const Node& node) { return node.parent ? node.path : node.name; }

Object processOf(const Node& node) {
  return node.object.type.starts_with("GPU") ? node.object.resource("process_material") : node.object;
}

/// Empty if its behaviour is data that can be read.
std::string whyUnreadable(const Object& process) {
  if (!process) return "it has no process_material";
  if (process.isUnreadFile()) {
    return "its process_material " + inQuotes(process.path) +
           " can't be read: " + (process.problem.empty() ? "it is no .tres" : process.problem);
  }
  if (process.type == "ParticleProcessMaterial" || process.type.starts_with("CPU")) return {};
  return "its process_material is a " + process.type + ", which is a program and not data";
}

/// The node that it spawns into, or null.
const Node* subEmitterOf(const Node& node, const Project& project) {
  const Variant* path = node.object.find("sub_emitter");
  if (!path || processOf(node).whole("sub_emitter_mode") == 0) return nullptr;
  const Node* target = project.follow(node, path->name());
  return target && target != &node && isParticleNode(*target) ? target : nullptr;
}

/// The chosen node and its sub-emitters.
std::vector<const Node*> choose(const std::vector<const Node*>& all, const Project& project) {
  const std::string& wanted = project.conversion.options.node;
  if (wanted.empty()) return all;
  std::vector<const Node*> chosen;
  std::ranges::copy_if(all, std::back_inserter(chosen), [&](const Node* node) { return shownPath(*node) == wanted; });
  if (chosen.empty()) {
    std::ranges::copy_if(all, std::back_inserter(chosen), [&](const Node* node) { return node->name == wanted; });
  }
  if (chosen.size() != 1) {
    std::string list;
    for (const Node* node : chosen.empty() ? all : chosen) list += (list.empty() ? "" : ", ") + shownPath(*node);
    throw ImportError((chosen.empty() ? "no particle node is called " : "several particle nodes are called ") +
                      inQuotes(wanted) + "; choose from " + list);
  }
  for (const Node* child = subEmitterOf(*chosen[0], project); child && std::ranges::find(chosen, child) == chosen.end();
       child = subEmitterOf(*child, project)) {
    chosen.push_back(child);
  }
  return chosen;
}

/// A node that has only its type for a name, or shares its name, is better known by its parent's.
std::string nameOf(const Node& node, const std::vector<const Node*>& all) {
  if (!node.parent) return node.name;
  if (node.name == node.object.savedType && std::ranges::count(all, node.parent, &Node::parent) == 1)
    return node.parent->name;
  if (std::ranges::count(all, node.name, &Node::name) == 1) return node.name;
  const bool skips = node.parent->name == node.parent->object.savedType && node.parent->parent;
  return (skips ? node.parent->parent : node.parent)->name + ' ' + node.name;
}

int zIndexOf(const Node& node) {
  double sum = 0;
  for (const Node* each = &node; each;
       each = each->object.flag("z_as_relative", true) ? spatialParentOf(*each, true) : nullptr) {
    sum += each->object.number("z_index");
  }
  return static_cast<int>(std::clamp(sum, -4096.0, 4096.0));
}

/// 2D nodes are drawn in order of z_index, and then of the tree, in which a child can ask to come before its parent.
std::vector<int> drawRankOf(const Node& node) {
  std::vector<int> rank = {0};
  for (const Node* each = &node; each->parent; each = each->parent) {
    rank.insert(rank.end(), {each->number, each->object.flag("show_behind_parent") ? -1 : 1});
  }
  rank.push_back(zIndexOf(node));
  std::ranges::reverse(rank);
  return rank;
}

/// A material alone is played by a node with every default.
Node playerOf(const Object& material, const std::string& name) {
  if (material.type != "ParticleProcessMaterial") {
    throw ImportError("this resource is a " + inQuotes(material.type) + " and no particle effect");
  }
  Node node{.name = name, .path = "."};
  node.object.type = material.flag("particle_flag_disable_z") ? "GPUParticles2D" : "GPUParticles3D";
  return node;
}

std::vector<Particles> gather(const std::vector<const Node*>& nodes, const Project& project, Vector centre) {
  Conversion& conversion = project.conversion;
  if (std::ssize(nodes) > kMaxEmitters) throw ImportError("it has more than the limit of 256 emitters; choose a node");
  std::vector<Particles> all;
  std::string firstReason;
  conversion.hasManyEmitters = nodes.size() > 1;
  for (const Node* node : nodes) {
    Object process = processOf(*node);
    if (const std::string reason = whyUnreadable(process); reason.empty()) {
      all.emplace_back(*node, std::move(process), EmitterDraft(conversion, nameOf(*node, nodes)), project.options,
                       centre);
    } else {
      conversion.warn("not converted: the node " + inQuotes(shownPath(*node)) + " (" + reason + ')');
      if (firstReason.empty())
        firstReason = "the node " + inQuotes(shownPath(*node)) + " can't be converted: " + reason;
    }
  }
  if (all.empty()) throw ImportError(firstReason);
  return all;
}

void convertAll(std::vector<Particles>& all, const Project& project, Vector centre) {
  for (const Particles& parent : all) {
    const Node* target = subEmitterOf(parent.node, project);
    const auto child = std::ranges::find_if(all, [&](const Particles& each) { return &each.node == target; });
    if (child != all.end()) convertSubEmitter(parent, *child);
  }
  convertPreprocess(all, project.conversion);
  Textures textures(project.conversion);
  std::vector<std::vector<int>> ranks;
  for (const Particles& each : all) {
    if (each.is2d) ranks.push_back(drawRankOf(each.node));
  }
  std::ranges::sort(ranks);
  for (Particles& particles : all) {
    convertBirths(particles);
    convertLaunch(particles, !particles.isChild && convertShape(particles));
    convertVelocities(particles, convertForces(particles));
    convertSurroundings(particles, project, centre);
    if (particles.is2d) {
      const auto layer = std::ranges::lower_bound(ranks, drawRankOf(particles.node)) - ranks.begin();
      convertCanvasAppearance(particles, textures, static_cast<int>(layer));
    } else {
      convertMeshAppearance(particles, textures);
    }
    listTheRest(particles, project);
  }
  Block& settings = project.conversion.result.effect.settings;
  if (project.options.isCompatibility) settings.set(Setting("blending", "gamma"));
  if (project.options.isHdr2d && !ranks.empty()) settings.set(Setting("blending", "linear"));
}

/// The format has no closing mark. But what Godot saves ends its last line, and uses each of its resources.
void checkWhole(std::string_view text, const std::vector<Section>& sections, Conversion& conversion) {
  const char* markOfSaving = sections[0].isGodot3 ? "load_steps" : "uid";
  if (!sections[0].attributes.contains(markOfSaving)) return;
  const bool endsMidLine = !text.ends_with('\n');
  const Section* unused = findUnusedResource(sections);
  if (!endsMidLine && !unused) return;
  const std::string open = "its last line has no end";
  if (!unused) return conversion.warn("the file may be cut short: " + open);
  const std::string idle = "nothing uses the " + unused->attribute("type") + " on line " + std::to_string(unused->line);
  if (!endsMidLine) return conversion.warn("the file may be cut short: " + idle);
  throw ImportError("the file is cut short: " + open + ", and " + idle,
                    static_cast<int>(std::ranges::count(text, '\n')) + 1);
}

}  // namespace

void convert(std::string_view text, Conversion& conversion) {
  Project project(text, conversion);
  checkWhole(text, project.source().sections, conversion);
  if (project.source().sections[0].tag == "gd_resource") {
    if (!conversion.options.node.empty()) throw ImportError("this is a resource, which has no nodes to choose from");
    const Object material = Project::resourceOf(project.source());
    const Node player = playerOf(material, stemOf(conversion.path));
    std::vector<Particles> all{{player, material, EmitterDraft(conversion, player.name), project.options, {}}};
    conversion.warn("a material has no amount, lifetime or picture, so those are a new node's");
    return convertAll(all, project, {});
  }

  std::vector<const Node*> nodes;
  for (const auto& node : project.nodes()) {
    if (!isParticleNode(*node)) continue;
    nodes.push_back(node.get());
    conversion.result.nodes.push_back(shownPath(*node));
  }
  if (project.nodes().empty()) throw ImportError("the file is cut short: it has no [node]");
  if (nodes.empty()) {
    const std::vector<Diagnostic>& unread = conversion.result.warnings;
    throw ImportError("this scene has no particle node" + (unread.empty() ? "" : "; " + unread[0].cause));
  }
  nodes = choose(nodes, project);
  const Vector centre = conversion.options.node.empty()
                            ? Vector{}
                            : transformOf(*nodes[0], nodes[0]->object.type.ends_with("2D"))[kOrigin];
  std::vector<Particles> all = gather(nodes, project, centre);
  convertAll(all, project, centre);
}

}  // namespace motes::foreign::godot
