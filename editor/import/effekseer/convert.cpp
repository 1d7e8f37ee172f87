// The node tree: each node becomes an emitter, and each of its particles plays a run of every child.
#include <algorithm>
#include <numeric>

#include "authoring/model.h"
#include "import/core/text.h"
#include "import/effekseer/node.h"

namespace motes::foreign::effekseer {
namespace {

constexpr int kLowestLayer = -100, kHighestLayer = 100, kNewestRelease = 1899, kMostNodes = 2000;

int countNodes(Element parent) {
  int count = 0;
  for (const Element child : parent["Children"].children()) count += 1 + countNodes(child);
  return count;
}

bool isShown(Element node) { return node["IsRendered"].flag(true) && node["DrawingValues/Type"].whole(2) != 0; }

/// Whether it plays at the nearest level of detail.
bool isInFullDetail(Element node) { return node["CommonValues/LodParameter/MatchingLODs"].whole(1) % 2 == 1; }

bool isPlayed(Element node) {
  const bool hasChildren = !playedChildren(node).empty();
  // With no child to wait for, it would be removed before it is first drawn.
  if (!hasChildren && node["CommonValues/Removal/WhenAllChildrenAreRemoved"].flag()) return false;
  return hasChildren || (isShown(node) && isInFullDetail(node)) || node["SoundValues/Type"].whole() == 1 ||
         node["GpuParticles/Enabled"].flag();
}

int countPlayed(Element parent) {
  int count = 0;
  for (const Element child : playedChildren(parent)) count += 1 + countPlayed(child);
  return count;
}

bool takes(Bind bind) { return bind == Bind::AtBirth || bind == Bind::Live; }

Traits traitsInherited(const Node& child) {
  if (!child.parent) return {};
  const Traits &above = child.parent->inherited, &own = child.parent->own;
  const Bind rotation = bindOf(child.settings, kBindRotation), scale = bindOf(child.settings, kBindScale);
  return {.isTurned = takes(rotation) && (above.isTurned || own.isTurned),
          .isScaled = takes(scale) && (above.isScaled || own.isScaled),
          .isTinted = takes(bindOf(child.settings, kBindColor)) && (above.isTinted || own.isTinted),
          .isSkewed = takes(scale) && (above.isSkewed || own.isSkewed),
          // What turns or scales the parent's own frame carries the parent round too.
          .moves = bindOf(child.settings, kBindPosition) == Bind::Live &&
                   (above.moves || above.turns || above.grows || own.moves),
          .turns = rotation == Bind::Live && (above.turns || own.turns),
          .grows = scale == Bind::Live && (above.grows || own.grows)};
}

bool endsWithParent(const Node& child) {
  const Element removal = child["CommonValues/Removal"];
  return child.parent->isMortal && (removal["WhenParentIsRemoved"].flag() || removal["TriggerToRemove"].whole() == 2);
}

/// A run that needn't hear from its parent again costs less.
bool needsAttaching(const Node& child) {
  const Node& parent = *child.parent;
  const std::string on = startingEvent(child.settings);
  if (on != "birth") return false;
  const double lastBirth = latestBirth(child.settings);
  const Bind position = bindOf(child.settings, kBindPosition), color = bindOf(child.settings, kBindColor);
  if (endsWithParent(child) || parent.waitsForChildren || !takes(position) || lastBirth == kNever ||
      lastBirth > parent.soonestEnd)
    return true;
  if (child.inherited.moves || child.inherited.turns || child.inherited.grows || color == Bind::Live) return true;
  const auto changes = [](const Traits& traits) { return traits.moves || traits.turns || traits.grows; };
  return lastBirth > 0 && (changes(parent.own) || changes(parent.inherited) || color == Bind::AtBirth);
}

/// The event by which a parent plays a child. It follows no part that the parent and its ancestors leave alone.
Block playEvent(const Node& parent, const Node& child, bool isAttached) {
  Block event =
      blockOf("", {{"on", startingEvent(child.settings)}, {"play", child.draft.name()}, {"attach", isAttached}});
  const Traits &above = parent.inherited, &own = parent.own;
  const auto take = [&](const char* key, std::string_view part, bool isOwn, bool isInherited, bool changes) {
    const Bind bind = bindOf(child.settings, part);
    if (!takes(bind) && isInherited) event.set(Setting(key, "effect"));
    if (takes(bind) && isOwn)
      event.set(Setting(key, !isAttached || !changes ? "birth" : bind == Bind::Live ? "live" : "spawn"));
  };
  // A run's axes hold all that its ancestors have, their scale included.
  const bool axesChange = own.turns || above.turns || (above.grows && takes(bindOf(child.settings, kBindScale)));
  take("parentRotation", kBindRotation, own.isTurned || above.isTurned || above.isScaled, above.isTurned, axesChange);
  // Unless the scale is named too, that of its ancestors is kept or followed as the turn is.
  const bool partsScale =
      isAttached && above.grows &&
      (givenText(event, "parentRotation") == "spawn") != (bindOf(child.settings, kBindScale) == Bind::AtBirth);
  take("parentScale", kBindScale, own.isScaled || partsScale, above.isScaled, own.grows || above.grows);
  take("parentColor", kBindColor, own.isTinted || above.isTinted, above.isTinted, true);
  if (!isAttached) return event;

  if (const Bind bind = bindOf(child.settings, kBindPosition); bind != Bind::Live)
    event.set(Setting("parentPosition", bind == Bind::AtBirth ? "spawn" : "effect"));
  // A frame that stays in the world has to hear of the instance's own turns.
  if (givenText(event, "parentPosition") == "spawn" && givenText(event, "parentRotation") == "birth")
    event.set(Setting("parentRotation", "spawn"));
  event.set(Setting("endWithParent", endsWithParent(child)));
  event.set(Setting("wait", parent.waitsForChildren));
  return event;
}

void listOtherLosses(const Node& node) {
  const EmitterDraft& draft = node.draft;
  if (node["CommonValues/LodParameter/MatchingLODs"].whole(15) != 15)
    draft.approximate("levels of detail", "the nearest, at any distance");
  if (node["GpuParticles/Enabled"].flag()) draft.lose("GPU particles");
  const int position = node[kBindPosition].whole(2);
  if (position > 3) draft.approximate("steering towards the parent", "it follows the parent exactly");
  if (position == 0 && !node.parent) draft.approximate("a position in the world", "it moves with the effect");
}

class TreeConverter {
 public:
  TreeConverter(Source& source, bool sharesCopies) : source_(source), sharesCopies_(sharesCopies) {}

  void add(Element settings, const Node* parent) {
    std::string name = settings["Name"].text();
    // A slash would part a link's name from its emitter's.
    std::ranges::replace(name, '/', '-');
    Node node{source_, settings, EmitterDraft(source_.conversion, name.empty() ? "Node" : name), parent,
              playedChildren(settings)};
    node.inherited = traitsInherited(node);
    const bool isAttached = parent && needsAttaching(node);
    // For an attached run, the event says what stays behind.
    node.draft.set({"space", !isAttached && bindOf(settings, kBindPosition) == Bind::AtBirth ? "world" : "local"});
    priorities_.push_back(settings["DepthValues/DrawingPriority"].whole());
    addRemoval(node);
    addSpawners(node);
    addTransform(node);
    addForceFields(node);
    addBoundaries(node);
    for (const Block& module : node.draft.desc().modules) {
      const bool turns = module.type == "spin" || module.type == "turn",
                 grows = module.type == "size" || module.type == "scale";
      node.own.turns = node.own.turns || turns;
      node.own.grows = node.own.grows || grows;
      node.own.moves = node.own.moves || !(turns || grows || module.type == "killWhen");
    }
    addAppearance(node);
    addSound(node);
    listOtherLosses(node);
    const std::size_t index = priorities_.size() - 1;
    for (const Element child : node.children) add(child, &node);
    if (!parent) return;
    Block event = playEvent(*parent, node, isAttached);
    if (const auto shared = sharesCopies_ ? shareIfCopy(index) : std::nullopt) event.set(Setting("play", *shared));
    parent->draft.desc().events.push_back(std::move(event));
  }

  /// Effekseer draws node after node. Neighbours in that order share a layer if it makes no difference which is first.
  void assignLayers() const {
    std::vector<EmitterDesc>& emitters = source_.conversion.result.effect.emitters;
    std::vector<std::size_t> order(emitters.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return priorities_[index]; });
    std::vector<std::pair<Block*, int>> layers;
    std::string_view lastBlend;
    int layer = -1;
    for (const std::size_t index : order) {
      for (Block& renderer : emitters[index].renderers) {
        const std::string_view blend = givenText(renderer, "blend");
        if (blend == "opaque" || blend == "distort") continue;
        if (blend != lastBlend || blend == "alpha") ++layer;
        lastBlend = blend;
        layers.emplace_back(&renderer, layer);
      }
    }
    const int first = std::clamp(kHighestLayer - layer, kLowestLayer, 0);
    if (first + layer > kHighestLayer)
      source_.conversion.warn("approximated: the draw order past 201 layers (by depth)");
    for (const auto& [renderer, own] : layers) renderer->set(Setting("layer", std::min(first + own, kHighestLayer)));
  }

 private:
  /// Drops a played emitter that only repeats an earlier one, and gives that one's name.
  std::optional<std::string> shareIfCopy(std::size_t index) {
    std::vector<EmitterDesc>& emitters = source_.conversion.result.effect.emitters;
    // One with a child of its own is no copy.
    const bool isLast = index + 1 == emitters.size();
    EmitterDesc renamed = emitters[index];
    for (const std::size_t earlier : played_) {
      std::string name(emitters[earlier].name());
      renamed.settings.set(Setting("name", name));
      if (!isLast || renamed != emitters[earlier] || priorities_[earlier] != priorities_[index]) continue;
      emitters.pop_back();
      priorities_.pop_back();
      source_.conversion.warn("approximated: copies among over 256 nodes (they share an emitter, and its draw order)");
      return name;
    }
    played_.push_back(index);
    return std::nullopt;
  }

  Source& source_;
  bool sharesCopies_;
  std::vector<std::size_t> played_;  ///< The finished emitters that an event plays.
  std::vector<int> priorities_;      ///< For each emitter.
};

}  // namespace

Drawing Node::drawing() const {
  const int type = settings["DrawingValues/Type"].whole(2);
  return type >= 2 && type <= 6 ? static_cast<Drawing>(type) : Drawing::None;
}

bool Node::isDrawn() const { return isShown(settings) && isInFullDetail(settings) && drawing() != Drawing::None; }

Billboard Node::billboard() const {
  const Drawing type = drawing();
  if (type == Drawing::Ribbon || type == Drawing::Track)
    return type == Drawing::Track || settings["DrawingValues/Ribbon/ViewpointDependent"].flag() ? Billboard::Screen
                                                                                                : Billboard::Fixed;
  const Element shape = settings["DrawingValues"][type == Drawing::Sprite ? "Sprite"
                                                  : type == Drawing::Ring ? "Ring"
                                                                          : "Model"];
  const auto given =
      static_cast<Billboard>(std::clamp(shape["Billboard"].whole(type == Drawing::Sprite ? 0 : 2), 0, 4));
  const bool turnsToViewer = settings["RotationValues/Type"].whole() == 6;
  return turnsToViewer ? Billboard::Screen : given;
}

bool Node::handsOn(std::string_view part) const {
  return std::ranges::any_of(children, [&](Element child) { return takes(bindOf(child, part)); });
}

Bind bindOf(Element node, std::string_view part) {
  const int given = node[part].whole(part == kBindColor ? 0 : 2);
  return given >= 0 && given <= 3 ? static_cast<Bind>(given) : Bind::Live;
}

std::vector<Element> playedChildren(Element node) {
  std::vector<Element> children = node["Children"].children();
  std::erase_if(children, [](Element child) { return !isPlayed(child); });
  return children;
}

void convert(std::string_view bytes, Conversion& conversion) {
  const Project project = readProject(bytes);
  if (project.version > toolVersion(kNewestRelease))
    conversion.warn("it was saved by Effekseer " + inQuotes(project["ToolVersion"].text()) +
                    ", and what is newer than 1.8 is left out");
  if (countNodes(project["Root"]) > kMostNodes) throw ImportError("it has more than the limit of 2,000 nodes");
  const std::vector<Element> nodes = playedChildren(project["Root"]);
  if (nodes.empty()) throw ImportError("no node of it draws anything or makes a sound");
  if (!conversion.options.root.empty()) conversion.files.useRoot(conversion.options.root);
  conversion.hasManyEmitters = nodes.size() > 1 || !playedChildren(nodes[0]).empty();
  conversion.result.effect.settings.set(Setting("blending", "gamma"));
  conversion.result.effect.settings.set(Setting("filtering", "gamma"));

  Source source{project, conversion};
  TreeConverter tree(source, countPlayed(project["Root"]) > kMaxEmitters);
  for (const Element node : nodes) tree.add(node, nullptr);
  tree.assignLayers();
}

}  // namespace motes::foreign::effekseer
