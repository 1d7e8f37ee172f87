// The fields of the Bake dialog.
#pragma once

#include <QWidget>
#include <optional>

#include "bake/plan.h"
#include "preview/orbit_camera.h"
#include "widgets/vector_field.h"

class QCheckBox;
class QComboBox;
class QFormLayout;

namespace motes::editor {

/// It shows only the fields that the chosen format has, and remembers those that suit any effect.
class BakeForm : public QWidget {
  Q_OBJECT

 public:
  explicit BakeForm(const OrbitCamera& viewport, QWidget* parent = nullptr);

  /// All but the output, the seed and the parameters.
  [[nodiscard]] bake::Settings settings() const;
  /// Fills the fields that are on Auto with what was chosen.
  void showChoices(const bake::Plan& plan);

 signals:
  void changed();

 private:
  /// A number that the bake chooses, until the user types one.
  struct Optional {
    QWidget* row;
    NumberField* field;
    QCheckBox* isAutomatic;

    [[nodiscard]] std::optional<double> value() const;
    void suggest(double chosen) const;
  };

  void addHeading(const QString& text);
  QComboBox* addChoice(const char* name, const QString& label, const QStringList& choices, const QString& help);
  QCheckBox* addSwitch(const char* name, const QString& text, bool isOn, const QString& help);
  NumberField* addNumber(const char* name, const QString& label, const NumberRules& rules, double value);
  Optional addOptional(const char* name, const QString& label, const NumberRules& rules, const QString& help);
  void addBackground();
  void setCamera(bake::Settings& settings) const;
  void showWhatApplies();

  OrbitCamera viewport_;
  QFormLayout* rows_;
  QComboBox *format_, *camera_, *alpha_, *blending_;
  QCheckBox *loops_, *hasPost_, *isTransparent_, *writesFlipbook_;
  NumberField *size_, *supersample_, *orbit_, *quality_;
  Optional from_, to_, rate_, frames_, crossfade_, height_, feather_, columns_;
  QWidget* backgroundRow_;
  Parts background_{0, 0, 0, 1};
};

}  // namespace motes::editor
