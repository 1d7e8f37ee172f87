#include "inspector/pixel_node_form.h"

#include <QBoxLayout>
#include <QLabel>

#include "document/named_textures.h"
#include "document/pixel_nodes.h"
#include "inspector/texture_fields.h"
#include "inspector/value_editor.h"
#include "theme/theme.h"
#include "widgets/asset_picker.h"
#include "widgets/controls.h"

namespace motes::editor {

PixelNodeForm::PixelNodeForm(Document& document, int index) : document_(document), index_(index) {
  makeColumn(this, 0);
}

void PixelNodeForm::refresh() {
  const EffectDesc& effect = document_.effect();
  const NamedValue& named = effect.values[index_];
  const std::optional<PixelNode> node = pixelNodeOf(effect, named.value);
  setVisible(node.has_value());
  if (!node) return;
  if (node->recipe != recipe_) build(*node);
  for (std::size_t i = 0; i < editors_.size(); ++i) editors_[i]->setValue(node->inputs[i]);
  if (!picker_) return;
  picker_->setFolder(document_.path().isEmpty() ? QString() : document_.folder());
  picker_->setAsset(document_.assetFile(shownTexture(effect, pictureOf(effect, named.name, node->texture))));
}

void PixelNodeForm::build(const PixelNode& node) {
  recipe_ = node.recipe;
  retire(fields_);
  editors_.clear();
  picker_ = nullptr;
  fields_ = new QWidget;
  QVBoxLayout* column = makeColumn(fields_, theme::kGap, {0, 0, 0, theme::kMargin});
  column->addWidget(makeHint(recipe_->help));
  if (!node.texture.empty()) {
    picker_ = new AssetPicker(AssetKind::Texture, false);
    auto* row = new FormRow(QObject::tr("Picture"));
    row->setWidgets(picker_);
    column->addWidget(row);
    connect(picker_, &AssetPicker::picked, this, &PixelNodeForm::choosePicture);
  }
  for (int input = 0; input < std::ssize(recipe_->inputs); ++input) {
    const QString mergeKey = QString("value %1 input %2").arg(index_).arg(input);
    auto* field = new ValueEditor(recipe_->inputs[input].title, {.name = "value", .type = ValueType::Any},
                                  {.document = &document_, .namedValue = index_, .mergeKey = mergeKey}, 0);
    field->setObjectName(QString("input%1").arg(input));
    field->setChanged(true, false);
    column->addWidget(field);
    editors_.push_back(field);
    connect(field, &ValueEditor::edited, &document_,
            [document = &document_, index = index_, input, mergeKey](const Value& value) {
              const std::string name = document->effect().values[index].name;
              document->edit(QObject::tr("Change value"), mergeKey,
                             [&](EffectDesc& effect) { setPixelInput(effect, name, input, value); });
            });
    connect(field, &ValueEditor::finished, &document_, &Document::endGesture);
  }
  layout()->addWidget(fields_);
}

void PixelNodeForm::choosePicture(const QString& file) {
  document_.edit(QObject::tr("Change picture"), [&](EffectDesc& effect) {
    const NamedValue& named = effect.values[index_];
    if (const std::optional<PixelNode> node = pixelNodeOf(effect, named.value))
      setPicture(effect, named.name, node->texture, document_.assetPath(file));
  });
}

}  // namespace motes::editor
