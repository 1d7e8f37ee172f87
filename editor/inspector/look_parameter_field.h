// The parameters panel's field for a gradient or a texture.
#pragma once

#include <QWidget>
#include <functional>

#include "document/document.h"

namespace motes::editor {

class AssetPicker;
class GradientEditor;

bool isLookParameter(std::string_view blockType);

class LookParameterField : public QWidget {
 public:
  LookParameterField(Document& document, std::string_view blockType,
                     std::function<void(const ParameterValue&)> preview);

  /// `tried` is null while the parameter has its default.
  void refresh(const Block& parameter, const ParameterValue* tried);
  /// What it shows, as the parameter's `default`.
  [[nodiscard]] const PropertyData& shown() const { return shown_; }

 private:
  void tryGradient(const Curve& curve);
  void pickColor();

  Document& document_;
  std::function<void(const ParameterValue&)> preview_;
  PropertyData shown_;
  GradientEditor* gradient_ = nullptr;
  AssetPicker* texture_ = nullptr;
};

}  // namespace motes::editor
