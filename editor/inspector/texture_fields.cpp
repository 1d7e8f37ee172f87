#include "inspector/texture_fields.h"

#include <QBoxLayout>
#include <QMenu>
#include <QToolButton>

#include "authoring/formulas.h"
#include "document/additions.h"
#include "document/operations.h"
#include "inspector/block_form.h"
#include "theme/theme.h"
#include "widgets/controls.h"
#include "widgets/text_field.h"
#include "widgets/value_words.h"

namespace motes::editor {

std::string shownTexture(const EffectDesc& effect, const PropertyData* held) {
  if (const auto* value = std::get_if<Value>(held)) {
    const auto* reference = std::get_if<ParameterRef>(&value->form);
    const NamedBlock* parameter = reference ? findParameter(effect, reference->name) : nullptr;
    held = parameter ? propertyOf(parameter->block, Family::Parameter, "default") : nullptr;
  }
  const auto* path = std::get_if<std::string>(held);
  return path ? *path : std::string();
}

void addTextureParameterMenu(QMenu& menu, Document& document, const std::string& path, const QString& mergeKey,
                             const std::function<void(const Value&)>& use) {
  QMenu* names = menu.addMenu(theme::icon("parameter"), QObject::tr("Parameter"));
  for (const NamedBlock& parameter : document.effect().parameters) {
    if (parameter.block.type != "texture") continue;
    names->addAction(toQt(parameter.name), &document, [use, name = parameter.name] { use({ParameterRef{name}}); });
  }
  names->addAction(theme::icon("add"), QObject::tr("New parameter"), &document, [&document, path, mergeKey, use] {
    const std::string name = uniqueVariableName(document.effect(), "picture");
    document.edit(QObject::tr("Add parameter"), mergeKey, [&](EffectDesc& effect) {
      effect.parameters.push_back({name, {.type = "texture"}});
      if (!path.empty()) effect.parameters.back().block.set({"default", path});
    });
    use({ParameterRef{name}});
  });
}

NamedTextures::NamedTextures(Document& document, int depth, std::function<void(const Edit&)> apply)
    : document_(document), depth_(depth), apply_(std::move(apply)) {
  QToolButton* add = makeTextButton("add", tr("Add a texture"), "addItem");
  makeColumn(this, theme::kGap)->addWidget(add, 0, Qt::AlignHCenter);
  connect(add, &QToolButton::clicked, this, &NamedTextures::append);
}

void NamedTextures::refresh(const Block* textures, const Peers& peers) {
  textures_ = textures ? *textures : Block();
  for (; entries_.size() > textures_.properties.size(); entries_.pop_back()) retire(entries_.back().frame);
  while (entries_.size() < textures_.properties.size()) addEntry();
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const auto& block = std::get<Block>(textures_.properties[i].data);
    entries_[i].name->setCommitted(toQt(textures_.properties[i].name));
    Peers namesakes;
    for (const Peer& peer : peers) {
      if (const Property* other = peer.block->find(textures_.properties[i].name))
        namesakes.push_back({&std::get<Block>(other->data), Family::Slot, peer.block->tag});
    }
    entries_[i].form->refresh(block, Family::Slot, {block.tag}, namesakes);
  }
}

void NamedTextures::addEntry() {
  const std::size_t index = entries_.size();
  const Entry entry{new QWidget, new TextField, new BlockForm(document_, depth_ + 1)};
  QToolButton* close = makeIconButton("close", tr("Remove"), "removeItem");
  entry.name->setObjectName("textureName");
  entry.name->setToolTip(tr("A formula reads it as sample(NAME, uv)."));
  entry.name->setCheck([this](const QString& text) {
    const std::string name = text.toStdString();
    if (!isIdentifier(name)) return tr("Use letters, digits and underscores, with no digit first.");
    return textures_.find(name) ? tr("Another texture has that name.") : QString();
  });
  QHBoxLayout* heading = makeRow(nullptr, theme::kGap);
  heading->addWidget(entry.name, 1);
  heading->addWidget(close);
  QVBoxLayout* column = makeColumn(entry.frame, theme::kGap);
  column->addLayout(heading);
  column->addWidget(entry.form);
  static_cast<QVBoxLayout*>(layout())->insertWidget(static_cast<int>(index), entry.frame);
  connect(entry.name, &TextField::committed, this,
          [this, index](const QString& name) { rename(index, name.toStdString()); });
  connect(close, &QToolButton::clicked, this, [this, index] { remove(index); });
  entries_.push_back(entry);
}

void NamedTextures::append() {
  apply_([](Block& textures) {
    textures.set({firstFree("detail", [&](const std::string& name) { return textures.find(name) != nullptr; }),
                  Block{.type = "namedTexture", .properties = {{"texture", std::string("builtin:noise")}}}});
  });
}

void NamedTextures::rename(std::size_t index, const std::string& name) {
  apply_([old = textures_.properties[index].name, name](Block& textures) {
    if (Property* texture = textures.find(old); texture && !textures.find(name)) texture->name = name;
  });
}

void NamedTextures::remove(std::size_t index) {
  apply_([name = textures_.properties[index].name](Block& textures) { textures.erase(name); });
}

}  // namespace motes::editor
