// Two to four numbers side by side.
#pragma once

#include <QWidget>
#include <array>
#include <vector>

#include "widgets/number_field.h"

namespace motes::editor {

using Parts = std::array<double, 4>;

class VectorField : public QWidget {
  Q_OBJECT

 public:
  /// A count of 1 gives a plain number field.
  VectorField(int count, const NumberRules& rules);

  /// `others` are as for a NumberField. An edit to one axis leaves them their other axes.
  void setParts(const Parts& parts, const std::vector<Parts>& others = {});
  /// Where one had no number, it has this field's.
  [[nodiscard]] std::vector<Parts> others() const;

 signals:
  void edited(const motes::editor::Parts& parts);
  void finished();

 private:
  std::vector<NumberField*> fields_;
  Parts parts_{};
};

}  // namespace motes::editor
