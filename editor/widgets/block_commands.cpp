#include "widgets/block_commands.h"

#include <QMenu>

#include "document/additions.h"
#include "document/operations.h"
#include "document/peers.h"
#include "theme/theme.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

QString wordForType(const BlockDecl& declaration) {
  const std::string& type = declaration.type;
  const bool isVariable = declaration.family == Family::Parameter || declaration.family == Family::Attribute;
  return isVariable && (type == "float" || type == "vec3") ? wordFor(variableType(type)) : titleOf(type);
}

void addTypeMenu(QMenu& menu, Document& document, Tag tag, Family family) {
  QMenu* types = menu.addMenu(theme::icon(iconFor(family)), QObject::tr("Change to"));
  types->setToolTipsVisible(true);
  for (const BlockDecl& declaration : document.catalog().all()) {
    if (declaration.family != family) continue;
    const std::string& type = declaration.type;
    const QString word = wordForType(declaration);
    QAction* action = types->addAction(word, &document, [=, &document] {
      const std::vector<Tag> tags = withPeers(document, tag, true);
      document.edit(QObject::tr("Change to %1").arg(midSentence(word)), [&](EffectDesc& effect) {
        for (const Tag each : tags) {
          if (Block* block = findBlock(effect, each); block && block->type != type)
            *block = retyped(document.catalog(), *block, family, type);
        }
      });
    });
    action->setToolTip("<qt>" + helpText(toQt(declaration.help)).toHtmlEscaped());
    action->setCheckable(true);
    action->setChecked(type == document.find(tag)->type);
  }
}

}  // namespace

bool canSwitch(const Catalog& catalog, const Block& block, Family family) {
  return declarationOf(catalog, block, family, "enabled") != nullptr;
}

void switchBlock(Document& document, Tag tag, bool isOn) {
  document.edit(isOn ? QObject::tr("Switch on") : QObject::tr("Switch off"), [&](EffectDesc& effect) {
    const std::vector<Tag> tags = withPeers(document, tag, true);
    forEachBlock(effect, [&](Block& block, const BlockLocation&) {
      if (std::ranges::count(tags, block.tag) > 0) setSwitchedOn(block, isOn);
    });
  });
}

void shiftBlock(Document& document, Tag tag, Shift shift) {
  std::vector<Tag> tags = withPeers(document, tag);
  if (std::ranges::count(document.selection(), Item::block(tag)) > 0)
    std::ranges::transform(document.selection(), std::back_inserter(tags), &Item::tag);
  const QString rowText = shift < Shift::Later ? QObject::tr("Move up") : QObject::tr("Move down");
  const bool isRow = listAt(document.effect(), locationOf(document.effect(), tag)) != nullptr;
  document.edit(isRow ? rowText : QObject::tr("Change the order"),
                [&](EffectDesc& effect) { shiftBlocks(effect, tags, shift); });
}

void addOrderActions(QMenu& menu, const std::function<void(Shift)>& run) {
  const auto add = [&](const QString& text, Shift shift) { menu.addAction(text, &menu, [=] { run(shift); }); };
  add(QObject::tr("Bring to Front"), Shift::Last);
  add(QObject::tr("Bring Forward") + "\tCtrl+Down", Shift::Later);
  add(QObject::tr("Send Backward") + "\tCtrl+Up", Shift::Earlier);
  add(QObject::tr("Send to Back"), Shift::First);
}

void addBlockActions(QMenu& menu, Document& document, Tag tag) {
  BlockLocation location;
  const Block* block = document.find(tag, &location);
  if (!block) return;
  const Family family = location.family;
  if (canSwitch(document.catalog(), *block, family)) {
    const bool isOn = isSwitchedOn(*block);
    menu.addAction(theme::icon(isOn ? "eye-off" : "eye"), isOn ? QObject::tr("Switch off") : QObject::tr("Switch on"),
                   &document, [=, &document] { switchBlock(document, tag, !isOn); });
  }
  if (!block->type.empty() && family != Family::Module) addTypeMenu(menu, document, tag, family);
  if (const std::vector<Block>* list = listAt(document.effect(), location)) {
    menu.addAction(QObject::tr("Move up"), &document, [=, &document] { shiftBlock(document, tag, Shift::Earlier); })
        ->setEnabled(location.index > 0);
    menu.addAction(QObject::tr("Move down"), &document, [=, &document] { shiftBlock(document, tag, Shift::Later); })
        ->setEnabled(location.index + 1 < std::ssize(*list));
  } else if (family == Family::Emitter || family == Family::Link) {
    addOrderActions(*menu.addMenu(theme::icon("list"), QObject::tr("Order")),
                    [=, &document](Shift shift) { shiftBlock(document, tag, shift); });
  }
}

}  // namespace motes::editor
