#include "widgets/vector_field.h"

#include <QHBoxLayout>
#include <cmath>

#include "theme/theme.h"
#include "widgets/controls.h"

namespace motes::editor {

VectorField::VectorField(int count, const NumberRules& rules) {
  QHBoxLayout* layout = makeRow(this, 3);
  fields_.reserve(count);
  for (int axis = 0; axis < count; ++axis) {
    auto* field = new NumberField(rules);
    if (count > 1) field->setMark(theme::axisColor(axis));
    connect(field, &NumberField::edited, this, [this, axis](double number) {
      parts_[axis] = number;
      emit edited(Parts(parts_));
    });
    connect(field, &NumberField::finished, this, &VectorField::finished);
    layout->addWidget(field, 1);
    fields_.push_back(field);
  }
  setFocusProxy(fields_.front());
}

void VectorField::setParts(const Parts& parts, const std::vector<Parts>& others) {
  parts_ = parts;
  for (std::size_t axis = 0; axis < fields_.size(); ++axis) {
    std::vector<double> numbers(others.size());
    for (std::size_t i = 0; i < others.size(); ++i) numbers[i] = others[i][axis];
    fields_[axis]->setValue(parts[axis], std::move(numbers));
  }
}

std::vector<Parts> VectorField::others() const {
  std::vector<Parts> others(fields_.front()->others().size());
  for (std::size_t axis = 0; axis < fields_.size(); ++axis) {
    for (std::size_t i = 0; i < others.size(); ++i) {
      const double number = fields_[axis]->others()[i];
      others[i][axis] = std::isnan(number) ? parts_[axis] : number;
    }
  }
  return others;
}

}  // namespace motes::editor
