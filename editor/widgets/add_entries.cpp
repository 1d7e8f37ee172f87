#include "widgets/add_entries.h"

#include <algorithm>

#include "document/additions.h"
#include "document/custom_modules.h"
#include "document/events.h"
#include "document/links.h"
#include "document/peers.h"
#include "library/linking.h"
#include "library/module_entries.h"
#include "theme/theme.h"
#include "widgets/controls.h"
#include "widgets/grid_entries.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

using OnAdded = std::function<void(Tag)>;

/// Adds a block to the emitter and to those selected with it. `make` runs within the edit, once for each.
void addToEach(Document& document, Tag emitter, Family family, const QString& text,
               const std::function<Block(EffectDesc&, Tag emitter)>& make, const OnAdded& onAdded) {
  std::vector<Tag> added;
  Tag own = 0;
  document.edit(text, [&](EffectDesc& effect) {
    for (const Tag each : withSelectedEmitters(document, emitter)) {
      Block block = make(effect, each);
      block.tag = added.emplace_back(document.newTag());
      if (each == emitter) own = block.tag;
      addBlock(effect, each, family, block);
    }
  });
  onAdded(own);
  if (document.current() == Item::block(own)) selectBlocks(document, added, own);
}

QString textForAdding(const Document& document, const Block& block, Family family) {
  return QObject::tr("Add %1").arg(midSentence(titleOfRow(document, block, family)));
}

void add(Document& document, Tag emitter, Family family, const Block& block, const OnAdded& onAdded) {
  addToEach(
      document, emitter, family, textForAdding(document, block, family), [&](EffectDesc&, Tag) { return block; },
      onAdded);
}

/// A circle lies on the ground, where a 2D game sees it edge on.
PaletteEntry uprightCircleEntry(Document& document, Tag owner, const OnAdded& onAdded) {
  const auto make = [](EffectDesc& effect, Tag tag) {
    EmitterDesc& emitter = *findEmitter(effect, tag);
    emitter.settings.set({"rotation", vectorValue({90, 0, 0})});
    // Its speed would now point at the camera.
    if (const Property* speed = emitter.initial.find("speed"); speed && !emitter.initial.find("normalSpeed")) {
      emitter.initial.set({"normalSpeed", speed->data});
      for (const char* name : {"speed", "spread"}) emitter.initial.erase(name);
    }
    return Block{.type = "circle", .properties = {{"radius", numberValue(0.2)}, {"from", std::string("edge")}}};
  };
  return {QObject::tr("Upright circle, for 2D"), toQt(builtinDeclaration(Family::Shape, "circle")->category),
          QObject::tr("Turns the emitter to face the screen, and sends particles outwards from a circle."),
          theme::icon(iconFor(Family::Shape)),
          [=, &document] { addToEach(document, owner, Family::Shape, QObject::tr("Add circle"), make, onAdded); }};
}

/// A renderer may have a drawing of its own name.
QIcon iconOf(const BlockDecl& declaration) {
  const QIcon own = declaration.family == Family::Renderer ? theme::icon(declaration.type) : QIcon();
  return own.isNull() ? theme::icon(iconFor(declaration.family)) : own;
}

QString helpForTrigger(const std::string& trigger, const BlockDecl& event) {
  if (trigger == "death") return QObject::tr("Spawns or plays something where a particle dies.");
  if (trigger == "birth") return QObject::tr("Spawns or plays something where a particle is born.");
  if (trigger == "collision") return QObject::tr("Spawns or plays something where a particle collides.");
  if (trigger == "time") return QObject::tr("Spawns or plays something at even times in a particle's life.");
  if (trigger == "distance") return QObject::tr("Spawns or plays something at even distances along a particle's path.");
  if (trigger == "arrive") return QObject::tr("Spawns or plays something where a homing particle arrives.");
  return toQt(event.help);
}

/// An event is an error until it has a target, so one is chosen first.
std::vector<PaletteEntry> targetEntries(Document& document, Tag emitter, const std::string& trigger, QWidget* parent,
                                        QPoint position, const OnAdded& onAdded) {
  std::vector<PaletteEntry> entries;
  const auto offer = [&](const QString& title, const QString& help, const QIcon& icon, const Block& event) {
    entries.push_back(
        {title, {}, help, icon, [=, &document] { add(document, emitter, Family::Event, event, onAdded); }});
  };
  const auto addWithChild = [=, &document] {
    std::string child;
    const auto make = [&](EffectDesc& effect, Tag) {
      if (child.empty()) child = addSubEmitter(effect);
      return makeEvent(trigger, "emitter", child);
    };
    addToEach(document, emitter, Family::Event, QObject::tr("Add event"), make, onAdded);
  };
  entries.push_back({QObject::tr("New emitter"),
                     {},
                     QObject::tr("Spawns into a new sub-emitter."),
                     theme::icon("add"),
                     addWithChild});
  const auto addWithLink = [=, &document](const QString& file) {
    linkFile(document, file, [&](EffectDesc& effect, const std::string& name) {
      for (const Tag each : withSelectedEmitters(document, emitter))
        addBlock(effect, each, Family::Event, makeEvent(trigger, "play", name));
    });
  };
  entries.push_back(linkEntry(document, parent, position, addWithLink));
  int index = 0;
  for (const EmitterDesc& target : document.effect().emitters) {
    const std::string name(target.name());
    const std::string property = usualTargetProperty(document.effect(), nameOfBlock(document.effect(), emitter), name);
    QString help = property == "play" ? QObject::tr("Plays that emitter from its beginning.")
                                      : QObject::tr("Spawns into that emitter.");
    if (target.settings.tag == emitter && property != "play") help = QObject::tr("Spawns into this emitter itself.");
    offer(toQt(name), help, theme::icon("emitter", theme::emitterColor(index++)), makeEvent(trigger, property, name));
  }
  for (const Block& link : document.effect().links) {
    offer(toQt(linkName(link)), QObject::tr("Plays that linked effect."), theme::icon("link", theme::kLink),
          makeEvent(trigger, "play", std::string(linkName(link))));
  }
  for (const GridDesc& grid : document.effect().grids) {
    Block event = makeEvent(trigger, "material", "sand");
    event.set({"grid", std::string(grid.name())});
    offer(toQt(grid.name()), QObject::tr("Leaves a cell in that grid."), theme::icon("sand", theme::kGrid), event);
  }
  offer(QObject::tr("Signal"), QObject::tr("Spawns nothing, and tells the game."), theme::icon("export"),
        makeEvent(trigger, "signal", trigger));
  return entries;
}

}  // namespace

std::vector<PaletteEntry> triggerEntries(const Catalog& catalog, const std::function<void(const std::string&)>& run) {
  const BlockDecl& event = *catalog.find(Family::Event);
  std::vector<PaletteEntry> entries;
  for (const std::string& trigger : event.find("on")->choices) {
    entries.push_back({titleOf(makeEvent(trigger, "signal", {}), Family::Event), toQt(event.category),
                       helpForTrigger(trigger, event), theme::icon("event"), [run, trigger] { run(trigger); }});
  }
  return entries;
}

std::vector<PaletteEntry> blockEntries(Document& document, Tag owner, QWidget* parent, QPoint position,
                                       const OnAdded& onAdded) {
  if (findGrid(document.effect(), owner)) return gridEntries(document, owner, onAdded);
  std::vector<PaletteEntry> entries;
  for (const Family each :
       {Family::Module, Family::Spawner, Family::Shape, Family::Event, Family::Renderer, Family::Attribute}) {
    if (each == Family::Event) {
      const auto ask = [=, &document](const std::string& trigger) {
        showPopup(new SearchPalette(QObject::tr("Spawn into, or play…"),
                                    targetEntries(document, owner, trigger, parent, position, onAdded)),
                  parent, position);
      };
      std::ranges::move(triggerEntries(document.catalog(), ask), std::back_inserter(entries));
      continue;
    }
    for (const BlockDecl& declaration : document.catalog().all()) {
      if (declaration.family != each || declaration.type == kCustomModuleType) continue;
      const bool isAttribute = each == Family::Attribute;
      entries.push_back({isAttribute ? QObject::tr("%1 attribute").arg(wordFor(variableType(declaration.type)))
                                     : titleOf(declaration.type),
                         isAttribute ? QObject::tr("Attributes") : toQt(declaration.category), toQt(declaration.help),
                         iconOf(declaration), [=, &document, type = declaration.type] {
                           const auto make = [&](EffectDesc& effect, Tag emitter) {
                             return starterBlock(document.catalog(), effect, emitter, each, type);
                           };
                           addToEach(document, owner, each, textForAdding(document, Block{.type = type}, each), make,
                                     onAdded);
                         }});
    }
    if (each == Family::Shape) entries.push_back(uprightCircleEntry(document, owner, onAdded));
    if (each != Family::Module) continue;
    const auto use = [=, &document](const std::string& path) {
      add(document, owner, each, makeCustomModule(path), onAdded);
    };
    std::ranges::move(moduleEntries(document, parent, use), std::back_inserter(entries));
  }
  return entries;
}

}  // namespace motes::editor
