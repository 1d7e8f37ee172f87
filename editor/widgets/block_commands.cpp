#include "widgets/block_commands.h"

#include <QMenu>

#include "document/additions.h"
#include "document/operations.h"
#include "theme/theme.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

void addTypeMenu(QMenu& menu, Document& document, Tag tag, Family family) {
  const bool isVariable = family == Family::Parameter || family == Family::Attribute;
  QMenu* types = menu.addMenu(theme::icon(iconFor(family)), QObject::tr("Change to"));
  for (const BlockDecl& declaration : document.catalog().all()) {
    if (declaration.family != family) continue;
    const std::string& type = declaration.type;
    QAction* action =
        types->addAction(isVariable ? wordFor(variableType(type)) : titleOf(type), &document, [=, &document] {
          document.edit(QObject::tr("Change type"), [&](EffectDesc& effect) {
            if (Block* block = findBlock(effect, tag); block && block->type != type)
              *block = retyped(document.catalog(), *block, family, type);
          });
        });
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
    if (Block* block = findBlock(effect, tag)) setSwitchedOn(*block, isOn);
  });
}

void shiftBlock(Document& document, Tag tag, int direction) {
  document.edit(direction < 0 ? QObject::tr("Move up") : QObject::tr("Move down"), [&](EffectDesc& effect) {
    moveBlock(effect, tag, tag, locationOf(effect, tag).index + (direction < 0 ? -1 : 2));
  });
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
    menu.addAction(QObject::tr("Move up"), &document, [=, &document] { shiftBlock(document, tag, -1); })
        ->setEnabled(location.index > 0);
    menu.addAction(QObject::tr("Move down"), &document, [=, &document] { shiftBlock(document, tag, 1); })
        ->setEnabled(location.index + 1 < std::ssize(*list));
  }
}

}  // namespace motes::editor
