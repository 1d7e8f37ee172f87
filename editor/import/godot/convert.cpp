// Which nodes become emitters, when they emit, and how they set one another off.
#include "import/godot/convert.h"

#include <algorithm>

#include "import/core/text.h"
#include "import/godot/particles.h"
#include "model/effect_file.h"

namespace motes::foreign::godot {
namespace {

enum class SubEmitterMode { Off, Constant, AtEnd, AtCollision, AtStart };

/// The starts of the properties that are converted, or that don't bear on an effect's design.
constexpr std::string_view kKnown[] = {"alpha_curve",
                                       "amount",
                                       "angle_",
                                       "angular_velocity_",
                                       "anim_",
                                       "attractor_",
                                       "cast_shadow",
                                       "collision_",
                                       "color",
                                       "damping_",
                                       "direction",
                                       "draw_",
                                       "editor_",
                                       "emission_",
                                       "emitting",
                                       "explosiveness",
                                       "extra_cull_margin",
                                       "fixed_fps",
                                       "flatness",
                                       "fract_delta",
                                       "gi_",
                                       "gravity",
                                       "hue_variation_",
                                       "ignore_occlusion",
                                       "inherit_velocity_",
                                       "initial_velocity_",
                                       "interp",
                                       "layers",
                                       "lifetime",
                                       "light_mask",
                                       "linear_accel_",
                                       "local_coords",
                                       "lod_bias",
                                       "material",
                                       "mesh",
                                       "metadata/",
                                       "modulate",
                                       "one_shot",
                                       "orbit_velocity_",
                                       "particle_flag_",
                                       "physics_",
                                       "position",
                                       "preprocess",
                                       "process_",
                                       "radial_",
                                       "randomness",
                                       "resource_",
                                       "rotation",
                                       "scale",
                                       "seed",
                                       "self_modulate",
                                       "show_behind_parent",
                                       "skew",
                                       "sorting_",
                                       "speed_scale",
                                       "split_scale",
                                       "spread",
                                       "sub_emitter",
                                       "tangential_accel_",
                                       "texture",
                                       "top_level",
                                       "trail_",
                                       "transform",
                                       "transparency",
                                       "turbulence_",
                                       "unique_name_in_owner",
                                       "use_fixed_seed",
                                       "use_parent_material",
                                       "velocity_",
                                       "visib",
                                       "y_sort_enabled",
                                       "z_"};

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
  if (!process.path.empty() && process.section->tag == "ext_resource") {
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
    throw Refusal((chosen.empty() ? "no particle node is called " : "several particle nodes are called ") +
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
  if (node.name == node.object.type && std::ranges::count(all, node.parent, &Node::parent) == 1)
    return node.parent->name;
  if (std::ranges::count(all, node.name, &Node::name) == 1) return node.name;
  const bool skips = node.parent->name == node.parent->object.type && node.parent->parent;
  return (skips ? node.parent->parent : node.parent)->name + ' ' + node.name;
}

void convertBirths(const Particles& particles) {
  const Object& settings = particles.settings;
  const EmitterDraft& draft = particles.draft;
  const double amount = std::trunc(settings.number("amount", 8));
  if (amount < 0 || amount > 16'777'216)
    throw Refusal("amount must be from 0 to 16,777,216, not " + numberText(amount));
  const double cycle = std::clamp(settings.number("lifetime", 1) / particles.pace, 0.001, 1e6);
  const double shortest = 1 - std::clamp(particles.process.number("lifetime_randomness"), 0.0, 1.0);
  draft.setInitial({"lifetime", between(cycle * shortest, cycle)});
  // Its own slots never overfill, but a cycle's last deaths and the next one's births may share a step.
  draft.set({"capacity", particles.isChild ? amount : 2 * amount});
  if (particles.isChild) return;

  const bool once = settings.flag("one_shot");
  const double share = std::clamp(settings.number("amount_ratio", 1), 0.0, 1.0);
  const double window = cycle * (1 - std::clamp(settings.number("explosiveness"), 0.0, 1.0));
  const double count = std::round(amount * share);
  if (window > 0 && settings.number("randomness") > 0) draft.lose("randomness, the jitter of birth times");
  if (window == cycle && !once) {
    draft.addSpawner("burst", {{"count", share > 0 ? std::min(amount, 1.0) : 0}});
    return draft.addSpawner("rate", {{"rate", amount * share / cycle}});
  }
  draft.set({"duration", cycle});
  draft.set({"loop", !once});
  constexpr double kClosestBursts = 0.001;
  if (window < kClosestBursts || count < 2) return draft.addSpawner("burst", {{"count", count}});
  const double group = std::ceil(kClosestBursts * count / window), groups = std::floor(count / group);
  draft.addSpawner("burst", {{"count", group}, {"cycles", groups}, {"interval", window * group / count}});
  const double lastTime = window * group * groups / count;
  draft.addSpawner("burst", {{"count", count - group * groups}, {"time", std::min(lastTime, cycle - kClosestBursts)}});
}

void addEvent(const Particles& parent, Particles& child) {
  const Object& process = parent.process;
  const auto mode = static_cast<SubEmitterMode>(process.whole("sub_emitter_mode"));
  Block event = blockOf("", {{"emitter", child.draft.name()}});
  if (mode == SubEmitterMode::Constant) {
    event.set(Setting("on", "time"));
    event.set(Setting("interval", 1 / std::max(process.number("sub_emitter_frequency", 4) * parent.pace, 1e-6)));
  } else {
    const std::string moment = mode == SubEmitterMode::AtEnd         ? "end"
                               : mode == SubEmitterMode::AtCollision ? "collision"
                                                                     : "start";
    event.set(Setting("on", moment == "end" ? "death" : moment == "start" ? "birth" : moment));
    event.set(Setting("count", process.whole("sub_emitter_amount_at_" + moment, 1)));
  }
  parent.draft.desc().events.push_back(std::move(event));
  child.isChild = true;
  child.keepsVelocity = process.flag("sub_emitter_keep_velocity");
}

/// An effect has one prewarm, so those that want less of it wait.
void convertPreprocess(const std::vector<Particles>& all, Conversion& conversion) {
  const auto preprocessOf = [](const Particles& each) {
    return each.isChild ? 0 : std::clamp(each.settings.number("preprocess") / each.pace, 0.0, 1e6);
  };
  double longest = 0;
  for (const Particles& each : all) longest = std::max(longest, preprocessOf(each));
  conversion.result.effect.settings.set(Setting("prewarm", longest));
  for (const Particles& each : all) {
    if (!each.isChild) each.draft.set({"delay", longest - preprocessOf(each)});
  }
}

void listAnimations(const Particles& particles, const Project& project) {
  const std::string own = '/' + particles.node.path;
  for (const auto& [id, section] : project.source().internal) {
    if (section->attribute("type") != "Animation") continue;
    for (const auto& [key, value] : section->properties) {
      // A track's path starts from wherever its player does, so it is the end of the node's.
      const std::string track = key.ends_with("/path") ? '/' + value.name() : "";
      const std::size_t colon = track.find(':');
      if (colon == std::string::npos || !own.ends_with(track.substr(0, colon)) || track.ends_with(":emitting"))
        continue;
      particles.draft.lose("the animation of " + inQuotes(track.substr(colon + 1)));
    }
  }
}

void listTheRest(const Particles& particles, const Project& project) {
  const Object& settings = particles.settings;
  for (const Object* object : {&settings, &particles.process}) {
    for (const std::string& key : object->keys()) {
      const auto starts = [&](std::string_view known) { return key.starts_with(known); };
      if (object->find(key) && std::ranges::none_of(kKnown, starts)) particles.draft.lose(inQuotes(key));
    }
  }
  if (settings.number("interp_to_end") > 0) particles.draft.lose("interp_to_end");
  if (particles.stepsPerSecond() < 30 && !settings.flag("interpolate", particles.isGpu)) {
    particles.draft.lose("the jerky motion of a low fixed_fps");
  }
  if (settings.find("sub_emitter") && particles.process.whole("sub_emitter_mode") != 0 &&
      particles.draft.desc().events.empty()) {
    particles.draft.lose("the sub_emitter " + inQuotes(settings.find("sub_emitter")->name()));
  }
  listAnimations(particles, project);
}

int zIndexOf(const Node& node) {
  double sum = 0;
  for (const Node* each = &node; each; each = each->object.flag("z_as_relative", true) ? each->parent : nullptr) {
    sum += each->object.number("z_index");
  }
  return static_cast<int>(std::clamp(sum, -4096.0, 4096.0));
}

/// 2D nodes are drawn in order of z_index, and then of the tree.
int layerOf(const Particles& particles, const std::vector<Particles>& all) {
  const auto rank = [](const Particles& each) { return std::pair(zIndexOf(each.node), &each); };
  const auto own = rank(particles);
  const auto isBelow = [&](const Particles& each) { return each.is2d && rank(each) < own; };
  return particles.is2d ? static_cast<int>(std::ranges::count_if(all, isBelow)) : 0;
}

/// A material alone is played by a node with every default.
Node playerOf(const Object& material, const std::string& name) {
  if (material.type != "ParticleProcessMaterial") {
    throw Refusal("this resource is a " + inQuotes(material.type) + " and no particle effect");
  }
  Node node{.name = name, .path = "."};
  node.object.type = material.flag("particle_flag_disable_z") ? "GPUParticles2D" : "GPUParticles3D";
  return node;
}

std::vector<Particles> gather(const std::vector<const Node*>& nodes, Conversion& conversion, Vector centre) {
  if (std::ssize(nodes) > kMaxEmitters) throw Refusal("it has more than the limit of 256 emitters; choose a node");
  std::vector<Particles> all;
  std::string firstReason;
  conversion.hasManyEmitters = nodes.size() > 1;
  for (const Node* node : nodes) {
    Object process = processOf(*node);
    if (const std::string reason = whyUnreadable(process); reason.empty()) {
      all.emplace_back(*node, std::move(process), EmitterDraft(conversion, nameOf(*node, nodes)), centre);
    } else {
      conversion.warn("not converted: the node " + inQuotes(shownPath(*node)) + " (" + reason + ')');
      if (firstReason.empty())
        firstReason = "the node " + inQuotes(shownPath(*node)) + " can't be converted: " + reason;
    }
  }
  if (all.empty()) throw Refusal(firstReason);
  return all;
}

void convertAll(std::vector<Particles>& all, const Project& project, Vector centre) {
  for (const Particles& parent : all) {
    const Node* target = subEmitterOf(parent.node, project);
    const auto child = std::ranges::find_if(all, [&](const Particles& each) { return &each.node == target; });
    if (child != all.end()) addEvent(parent, *child);
  }
  convertPreprocess(all, project.conversion);
  Textures textures(project.conversion);
  for (Particles& particles : all) {
    convertBirths(particles);
    convertLaunch(particles, particles.isChild ? Normals::None : convertShape(particles));
    convertForces(particles);
    convertSurroundings(particles, project, centre);
    convertLook(particles, textures, layerOf(particles, all));
    listTheRest(particles, project);
  }
}

/// The format has no closing mark. But what Godot saves has a uid, ends its last line, and uses each of its resources.
void checkWhole(std::string_view text, const std::vector<Section>& sections, Conversion& conversion) {
  if (!sections[0].attributes.contains("uid")) return;
  const bool endsMidLine = !text.ends_with('\n');
  const Section* unused = findUnusedResource(sections);
  if (!endsMidLine && !unused) return;
  const std::string open = "its last line has no end";
  if (!unused) return conversion.warn("the file may be cut short: " + open);
  const std::string idle = "nothing uses the " + unused->attribute("type") + " on line " + std::to_string(unused->line);
  if (!endsMidLine) return conversion.warn("the file may be cut short: " + idle);
  throw Refusal("the file is cut short: " + open + ", and " + idle,
                static_cast<int>(std::ranges::count(text, '\n')) + 1);
}

}  // namespace

void convert(std::string_view text, Conversion& conversion) {
  Project project(text, conversion);
  checkWhole(text, project.source().sections, conversion);
  if (project.source().sections[0].tag == "gd_resource") {
    if (!conversion.options.node.empty()) throw Refusal("this is a resource, which has no nodes to choose from");
    const Object material = Project::resourceOf(project.source());
    const Node player = playerOf(material, stemOf(conversion.path));
    std::vector<Particles> all{{player, material, EmitterDraft(conversion, player.name), {}}};
    conversion.warn("a material has no amount, lifetime or picture, so those are a new node's");
    return convertAll(all, project, {});
  }

  std::vector<const Node*> nodes;
  for (const auto& node : project.nodes()) {
    if (!isParticleNode(*node)) continue;
    nodes.push_back(node.get());
    conversion.result.nodes.push_back(shownPath(*node));
  }
  if (project.nodes().empty()) throw Refusal("the file is cut short: it has no [node]");
  if (nodes.empty()) {
    const std::vector<Diagnostic>& unread = conversion.result.warnings;
    throw Refusal("this scene has no particle node" + (unread.empty() ? "" : "; " + unread[0].cause));
  }
  nodes = choose(nodes, project);
  const Vector centre =
      conversion.options.node.empty() ? Vector{} : transformOf(*nodes[0], nodes[0]->object.type.ends_with("2D")).origin;
  std::vector<Particles> all = gather(nodes, conversion, centre);
  convertAll(all, project, centre);
}

}  // namespace motes::foreign::godot
