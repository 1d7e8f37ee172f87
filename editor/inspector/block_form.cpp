#include "inspector/block_form.h"

#include <QBoxLayout>
#include <algorithm>

#include "app/theme.h"
#include "document/additions.h"
#include "inspector/problem_label.h"
#include "modules/builtin.h"
#include "widgets/controls.h"

namespace motes::editor {

BlockForm::BlockForm(Document& document, int depth, QWidget* parent)
    : QWidget(parent), document_(document), depth_(depth), problems_(new ProblemLabel) {
  makeColumn(this, theme::kGap)->addWidget(problems_);
}

void BlockForm::refresh(const Block& block, Family family, BlockAddress address) {
  const BlockDecl* declaration = builtinCatalog().find(family, block.type);
  if (declaration != declaration_ || address != address_) {
    std::ranges::for_each(rows_, retire);
    rows_.assign(declaration ? declaration->properties.size() : 0, nullptr);
    declaration_ = declaration;
    address_ = address;
  }
  auto* column = static_cast<QVBoxLayout*>(layout());
  const QWidget* above = problems_;
  for (std::size_t place = 0; place < rows_.size(); ++place) {
    const PropertyDecl& property = declaration->properties[place];
    const bool hasProblem = std::ranges::any_of(document_.problems(), [&](const Problem& problem) {
      return problem.item == Item::block(block.tag) && problem.property == property.name;
    });
    // The switch is in the card's header.
    const bool isShown = property.name != "enabled" && (hasProblem || isRelevant(block, family, property));
    PropertyRow*& row = rows_[place];
    if (isShown && !row) {
      row = new PropertyRow(document_, address, property, depth_);
      column->insertWidget(column->indexOf(above) + 1, row);
    }
    if (!row) continue;
    if (isShown) row->refresh(block, family);
    row->setVisible(isShown);
    above = row;
  }
  problems_->showProblems(document_, [&](const Problem& problem) {
    return problem.item == Item::block(block.tag) && !(declaration && declaration->find(problem.property));
  });
}

}  // namespace motes::editor
