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

  void setParts(const Parts& parts);

 signals:
  void edited(const motes::editor::Parts& parts);
  void finished();

 private:
  std::vector<NumberField*> fields_;
  Parts parts_{};
};

}  // namespace motes::editor
