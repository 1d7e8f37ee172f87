#include "inspector/look_parameter_field.h"

#include <QBoxLayout>

#include "widgets/asset_picker.h"
#include "widgets/color_picker.h"
#include "widgets/controls.h"
#include "widgets/gradient_editor.h"
#include "widgets/number_text.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

/// Through text, so that the float nearest to 0.3 becomes 0.3 again.
double tidy(float number) { return parseNumber(shortNumber(number, 7)).value_or(0); }

Constant colorOf(const Value& value) {
  const auto* constant = std::get_if<Constant>(&value.form);
  return {constant ? widen(*constant, ValueType::Color) : std::array<double, 4>{1, 1, 1, 1}, 4, true};
}

}  // namespace

bool isLookParameter(std::string_view blockType) { return blockType == "gradient" || blockType == "texture"; }

LookParameterField::LookParameterField(Document& document, std::string_view blockType,
                                       std::function<void(const ParameterValue&)> preview)
    : document_(document), preview_(std::move(preview)) {
  QHBoxLayout* row = makeRow(this, 0);
  if (blockType == "texture") {
    row->addWidget(texture_ = new AssetPicker(AssetKind::Texture, false));
    connect(texture_, &AssetPicker::picked, this,
            [this](const QString& asset) { preview_(TexturePath{asset.toStdString()}); });
    return;
  }
  row->addWidget(gradient_ = new GradientEditor);
  gradient_->setOptions({.mayEase = false});
  connect(gradient_, &GradientEditor::edited, this, &LookParameterField::tryGradient);
  connect(gradient_, &GradientEditor::colorWanted, this, &LookParameterField::pickColor);
}

void LookParameterField::refresh(const Block& parameter, const ParameterValue* tried) {
  shown_ = *propertyOf(parameter, Family::Parameter, "default");
  if (texture_) {
    if (tried) shown_ = document_.assetPath(toQt(tried->texture));
    texture_->setFolder(document_.path().isEmpty() ? QString() : document_.folder());
    return texture_->setAsset(document_.assetFile(std::get<std::string>(shown_)));
  }
  const auto& usual = std::get<Value>(shown_);
  const auto* given = std::get_if<Curve>(&usual.form);
  Curve curve = given ? *given : Curve{.keys = {{0, usual}}};
  curve.gradient = true;
  if (tried) {
    curve.keys.clear();
    for (const auto& [x, color] : tried->gradient.keys)
      curve.keys.push_back(
          {tidy(x), {Constant{{tidy(color.r), tidy(color.g), tidy(color.b), tidy(color.a)}, 4, true}}});
  }
  gradient_->setCurve(curve);
  shown_ = Value{std::move(curve)};
}

void LookParameterField::tryGradient(const Curve& curve) {
  if (curve.keys.size() > kMaxGradientKeys) return gradient_->setCurve(std::get<Curve>(std::get<Value>(shown_).form));
  Gradient gradient;
  for (const Key& key : curve.keys) {
    const auto part = [color = colorOf(key.y)](int index) { return static_cast<float>(color.parts[index]); };
    gradient.keys.push_back({static_cast<float>(key.x), {part(0), part(1), part(2), part(3)}});
  }
  preview_(std::move(gradient));
}

void LookParameterField::pickColor() {
  auto* picker = new ColorPicker;
  picker->setColor(colorOf(gradient_->selectedKey().y).parts);
  connect(picker, &ColorPicker::edited, this,
          [this](const Constant& color) { gradient_->changeKey({gradient_->selectedKey().x, {color}}); });
  showPopup(picker, this);
}

}  // namespace motes::editor
