// A long run of edits of every kind, undone and redone.
#include <QUndoStack>
#include <map>
#include <random>

#include "document/additions.h"
#include "document/custom_modules.h"
#include "document/events.h"
#include "document/grids.h"
#include "document/history.h"
#include "document/links.h"
#include "document/operations.h"
#include "document/peers.h"
#include "document/pixel_nodes.h"
#include "document/stage_settings.h"
#include "editor/app/window_fixture.h"
#include "editor/widgets/input.h"
#include "graph/diagram.h"
#include "graph/graph_view.h"
#include "inspector/inspector.h"
#include "inspector/property_target.h"
#include "widgets/block_commands.h"
#include "widgets/search_palette.h"

namespace motes::editor {
namespace {

/// Makes edits of every kind, to whatever the catalog declares.
class RandomEditor {
 public:
  RandomEditor(Document& document, GraphView& graph) : document_(document), graph_(graph) {
    addEffectEdits();
    addSelectionEdits();
  }

  void edit() {
    tags_.clear();
    forEachBlock(document_.effect(), [&](const Block& block, const BlockLocation&) { tags_.push_back(block.tag); });
    name_ = "n" + std::to_string(below(40));
    // Mostly, a large effect only shrinks or changes.
    const bool isLarge = tags_.size() + document_.effect().values.size() > 45;
    const Kind& kind = isLarge && below(3) == 0 ? kinds_[below(2)] : pick(kinds_);
    lastKind = kind.name;
    document_.select(Item::block(pick(tags_)));
    if (!kind.grows || !isLarge) kind.run();
  }

  std::string lastKind;
  std::map<std::string, int> stepsOfKind;

 private:
  struct Kind {
    std::string name;
    bool grows;
    std::function<void()> run;
  };

  /// Not a distribution, whose numbers differ between standard libraries.
  std::size_t below(std::size_t limit) { return random_() % limit; }
  template <class List>
  const List::value_type& pick(const List& list) {
    return list[below(list.size())];
  }
  /// 0 if there is none.
  Tag pickOf(Family family) {
    std::vector<Tag> tags;
    forEachBlock(document_.effect(), [&](const Block& block, const BlockLocation& location) {
      if (location.family == family) tags.push_back(block.tag);
    });
    return tags.empty() ? 0 : pick(tags);
  }

  void add(const std::string& name, bool grows, const std::function<void()>& run) {
    kinds_.push_back({name, grows, run});
    stepsOfKind[name] = 0;
  }

  void addEffectEdits() {
    const auto edit = [this](const char* name, bool grows, const std::function<void(EffectDesc&)>& change) {
      add(name, grows, [=, this] { document_.edit(name, change); });
    };
    const Catalog& catalog = builtinCatalog();
    edit("remove", false, [&](EffectDesc& effect) { removeBlock(catalog, effect, pick(tags_)); });
    edit("remove a value", false, [&](EffectDesc& effect) {
      if (!effect.values.empty()) removeValue(catalog, effect, std::string(effect.values[0].name));
    });
    edit("rename", false, [&](EffectDesc& effect) {
      const Tag tag = pick(tags_);
      if (!renameEmitter(effect, tag, name_) && !renameLink(effect, tag, name_)) renameInGrid(effect, tag, name_);
    });
    edit("rename a value", false, [&](EffectDesc& effect) {
      if (!effect.values.empty()) renameVariable(effect, effect.values.back().name, name_);
    });
    edit("move a row", false, [&](EffectDesc& effect) {
      const Tag row = pick(tags_), owner = pickOf(Family::Emitter);
      moveBlock(effect, row, owner, static_cast<int>(below(4)));
    });
    edit("stage", false, [&](EffectDesc& effect) {
      StageSettings stage = stageOf(effect);
      stage.model = below(4) == 0 ? "" : "art/" + name_ + ".glb";
      stage.start = static_cast<double>(below(50)) / 10;
      stage.points[name_] = stage.bone = name_;
      stage.sounds = {{name_, name_ + ".wav"}};
      stage.budgets["mobile"].particles = static_cast<double>(1 + below(999));
      setStage(effect, stage);
    });
    edit("note", false,
         [&](EffectDesc& effect) { effect.editor.notes = {{name_, static_cast<double>(below(500)), 0}}; });
    for (int weight = 0; weight < 3; ++weight)
      edit("property", false, [&](EffectDesc& effect) { changeProperty(effect, pick(tags_)); });
    edit("duplicate", true, [&](EffectDesc& effect) { duplicateBlock(effect, pick(tags_)); });
    edit("emitter", true, [&](EffectDesc& effect) { addEmitter(effect, makeEmitter(name_)); });
    edit("grid", true, [&](EffectDesc& effect) {
      if (effect.grids.empty()) addGrid(effect, makeGrid(true));
    });
    edit("value", true, [&](EffectDesc& effect) { addValue(effect, name_, numberValue(2)); });
    edit("block", true, [&](EffectDesc& effect) { addAnyBlock(effect, pick(tags_)); });
    edit("link", true, [&](EffectDesc& effect) { addLink(effect, makeLink("linked.json")); });
    edit("run", true, [&](EffectDesc& effect) { addRun(effect, pickOf(Family::Emitter)); });
    edit("custom module", true, [&](EffectDesc& effect) {
      Block use = makeCustomModule("modules/brake.json");
      setBinding(use, bindingsKeyOf(use), "amount", numberValue(3));
      addBlock(effect, pickOf(Family::Emitter), Family::Module, use);
    });
    edit("renderer's type", false, [&](EffectDesc& effect) {
      Block* renderer = findBlock(effect, pickOf(Family::Renderer));
      const std::vector<std::string> types{"sprite", "ribbon", "trail", "tube", "mesh", "ring", "decal", "liquid"};
      if (renderer) *renderer = retyped(catalog, *renderer, Family::Renderer, pick(types));
    });
    edit("slot", true, [&](EffectDesc& effect) {
      Block* renderer = findBlock(effect, pickOf(Family::Renderer));
      if (!renderer) return;
      std::vector<PropertyDecl> slotted = catalog.find(Family::Renderer, renderer->type)->properties;
      std::erase_if(slotted, [](const PropertyDecl& each) { return each.kind != PropertyKind::Nested; });
      const std::string& name = pick(slotted).name;
      renderer->set({name, Block{.type = name}});
    });
    edit("pixel node", true, [&](EffectDesc& effect) {
      PixelNode node = newPixelNode(effect, pick(pixelRecipes()));
      Block* renderer = findBlock(effect, pickOf(Family::Renderer));
      if (!renderer) return;
      const std::string name = uniqueVariableName(effect, node.recipe->name);
      makeNodesOfInputs(effect, name, node);
      renderer->set({"pixelColor", Value{ValueRef{addValue(effect, name, node.formula())}}});
    });
  }

  /// These go through what the inspector, the graph and the menus call, with two or three emitters selected.
  void addSelectionEdits() {
    const auto edit = [this](const char* name, bool grows, const std::function<void()>& run) {
      add(name, grows, [=, this] {
        const std::set<Tag> tags{pickOf(Family::Emitter), pickOf(Family::Emitter), pickOf(Family::Emitter)};
        if (tags.size() < 2) return;
        selectBlocks(document_, {tags.begin(), tags.end()}, *tags.begin());
        run();
        while (QWidget* popup = QApplication::activePopupWidget()) popup->close();
      });
    };
    edit("several: property", false, [this] {
      const Block& initial = findEmitter(document_.effect(), document_.current().tag)->initial;
      PropertyTarget target({initial.tag}, *builtinDeclaration(Family::Initial)->find("speed"));
      target.refresh(document_.catalog(), initial, peersOf(document_, initial.tag));
      target.change(document_, {},
                    [speed = static_cast<double>(below(50))](std::size_t) { return numberValue(speed); });
    });
    edit("several: switch", false, [this] { switchBlock(document_, document_.current().tag, below(2) == 0); });
    edit("several: order", false,
         [this] { shiftBlock(document_, document_.current().tag, static_cast<Shift>(below(4))); });
    edit("several: group", false, [this] { graph_.group(); });
    edit("several: ungroup", false, [this] { graph_.ungroup(); });
    edit("several: collapse", false, [this] { graph_.toggleCollapsed(); });
    edit("several: duplicate", true, [this] { graph_.duplicate(); });
    edit("several: add a row", true, [this] {
      const std::vector<PaletteEntry> entries = graph_.addEntries();
      const std::vector<QString> titles{"Beam", "Homing", "Ring", "Decal", "Drag"};
      std::ranges::find(entries, pick(titles), &PaletteEntry::title)->run();
    });
    edit("several: paste a row", true, [this] {
      const std::vector<Item> emitters = document_.selection();
      const Tag row = pickOf(Family::Module);
      if (row == 0) return;
      document_.select(Item::block(row));
      graph_.copy();
      document_.select(emitters);
      graph_.paste();
    });
    edit("several: remove", false, [this] {
      if (document_.effect().emitters.size() > 4) graph_.removeSelected();
    });
  }

  void addAnyBlock(EffectDesc& effect, Tag tag) {
    const BlockDecl& declaration = builtinCatalog().all()[below(builtinCatalog().all().size())];
    const Block block = makeBlock(builtinCatalog(), declaration.family, declaration.type);
    EmitterDesc* emitter = findEmitter(effect, tag);
    if (declaration.family == Family::Parameter) effect.parameters.push_back({uniqueVariableName(effect, "p"), block});
    if (GridDesc* grid = findGrid(effect, tag)) {
      const Family family = kGridLists[below(std::size(kGridLists))].family;
      blockList(*grid, family)->push_back(makeGridBlock(*grid, family));
    }
    if (emitter && declaration.family == Family::Shape) emitter->shape = block;
    if (emitter && blockList(*emitter, declaration.family)) blockList(*emitter, declaration.family)->push_back(block);
  }

  void addRun(EffectDesc& effect, Tag tag) {
    EmitterDesc* parent = findEmitter(effect, tag);
    if (!parent) return;
    const std::size_t target = below(effect.emitters.size() + effect.links.size());
    const Block& settings =
        target < effect.links.size() ? effect.links[target] : effect.emitters[target - effect.links.size()].settings;
    parent->events.push_back(makeBlock(Family::Event));
    setEventProperty(parent->events.back(), "play", std::string(givenText(settings, "name")));
  }

  void changeProperty(EffectDesc& effect, Tag tag) {
    BlockLocation location;
    Block& block = *findBlock(effect, tag, &location);
    const std::vector<PropertyDecl>& properties = builtinCatalog().find(location.family, block.type)->properties;
    if (properties.empty()) return;
    const PropertyDecl& property = properties[below(properties.size())];
    const Value number = numberValue(static_cast<double>(below(10)) + (property.isWhole ? 0 : 0.1));
    const bool isNumber = property.type == ValueType::Float;
    if (block.find(property.name) && !property.isRequired && below(3) == 0) return block.erase(property.name);
    if (property.kind == PropertyKind::Flag) block.set({property.name, below(2) == 0});
    if (property.kind == PropertyKind::Choice)
      block.set({property.name, property.choices[below(property.choices.size())]});
    if (property.kind == PropertyKind::Fixed && isNumber) block.set({property.name, number});
    if (property.kind == PropertyKind::Bindings && property.nested != Family::Slot && !effect.values.empty())
      setBinding(block, property.name, "amount", Value{ValueRef{effect.values[0].name}});
    if (property.kind != PropertyKind::Varying || !isNumber) return;
    const Value forms[] = {number,
                           {Range{{numberValue(0), number}}},
                           {Curve{{{0, number}, {1, numberValue(1)}}}},
                           {Curve{{{0, number}, {2, numberValue(1)}},
                                  static_cast<Over>(below(kOverNames.size())),
                                  false,
                                  true,
                                  below(2) == 0}},
                           {Math{MathOp::Screen, {number, numberValue(0)}}},
                           {Formula{"1 + sin(time)"}},
                           effect.values.empty() ? number : Value{ValueRef{effect.values[0].name}}};
    block.set({property.name, forms[below(std::size(forms))]});
  }

  Document& document_;
  GraphView& graph_;
  std::vector<Kind> kinds_;
  std::vector<Tag> tags_;
  std::string name_;
  std::mt19937 random_{2024};
};

/// Nothing names what isn't there, and no two blocks have one tag.
void expectSound(const Document& document, const GraphView& graph) {
  const EffectDesc& effect = document.effect();
  std::set<Tag> tags;
  forEachBlock(effect, [&](const Block& block, const BlockLocation& location) {
    ASSERT_TRUE(tags.insert(block.tag).second);
    const std::string_view played = location.family == Family::Event ? givenText(block, "play") : "";
    ASSERT_TRUE(played.empty() || findLink(effect, played) ||
                std::ranges::count(effect.emitters, played, &EmitterDesc::name) > 0);
  });
  std::set<NodeName> nodes;
  for (const Node& node : graph.diagram().nodes) nodes.insert(node.key());
  ASSERT_TRUE(std::ranges::includes(nodes, collapsedNodes(effect.editor)));
  for (const NodeGroup& group : groupsOf(effect.editor)) {
    // Erasing also shows that no node is in two groups.
    for (const NodeName& member : group.members) ASSERT_EQ(nodes.erase(member), 1U) << member.name;
  }
}

using History = WindowTest;

TEST_F(History, AThousandRandomEditsUndoToTheOriginalBytesAndRedo) {
  start();
  writeBytes(path("linked.json"), R"({"motes": 1, "parameters": {"amount": {"type": "float"}}, "emitters": [
    {"name": "dot", "spawners": [{"type": "burst", "count": 1}], "initial": {"speed": {"param": "amount"}}}]})");
  writeBytes(path("modules/brake.json"), R"({"motes": 1, "parameters": {"amount": {"type": "float"}}, "emitters": [
    {"name": "module", "modules": [{"type": "drag", "rate": {"param": "amount"}}]}]})");
  const QByteArray original = readBytes(path());
  RandomEditor editor(document(), *find<GraphView>());
  // It sees only some steps, since building its page takes far longer than an edit.
  auto showInspectorAt = [&, inspector = find<Inspector>(), isShown = true](std::size_t step) mutable {
    const bool isWanted = step % 75 < 3;
    if (std::exchange(isShown, isWanted) != isWanted) inspector->setDocument(isWanted ? &document() : nullptr);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  };
  std::vector<std::string> texts{document().text()};
  while (texts.size() <= 1000) {
    showInspectorAt(texts.size());
    editor.edit();
    if (document().undoStack()->count() < std::ssize(texts)) continue;
    ASSERT_EQ(document().undoStack()->count(), std::ssize(texts)) << "one edit, one step: " << editor.lastKind;
    ++editor.stepsOfKind[editor.lastKind];
    texts.push_back(document().text());
    ASSERT_NO_FATAL_FAILURE(expectSound(document(), *find<GraphView>())) << editor.lastKind << texts.back();
    // Now and then, so that the panels and the preview see their share of these effects.
    if (texts.size() % 50 == 0) QTest::qWait(1);
    if (texts.size() % 10 == 0) {
      ASSERT_TRUE(parseEffect(builtinCatalog(), QByteArray::fromStdString(texts.back()), "autosave").effect)
          << texts.back();
    }
  }
  for (const auto& [kind, steps] : editor.stepsOfKind) EXPECT_GE(steps, 3) << kind;
  // A click repaints the window, which two thousand times over would take minutes.
  const auto take = [&](const char* action, std::size_t i) {
    showInspectorAt(i);
    i % 50 == 0 ? click(action) : find<QAction>(action)->trigger();
  };
  for (std::size_t i = 1000; i > 0; --i) {
    take("undo", i);
    ASSERT_EQ(document().text(), texts[i - 1]);
  }
  EXPECT_FALSE(file().isModified());
  click("save");
  EXPECT_EQ(readBytes(path()), original);
  for (std::size_t i = 1; i <= 1000; ++i) {
    take("redo", i);
    ASSERT_EQ(document().text(), texts[i]);
  }
  for (const int step : {17, 940, 0, 1000}) {
    jumpInHistory(document(), step);
    ASSERT_EQ(document().text(), texts[step]);
  }
}

}  // namespace
}  // namespace motes::editor
