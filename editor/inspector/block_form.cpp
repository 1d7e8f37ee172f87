#include "inspector/block_form.h"

#include <QBoxLayout>
#include <QToolButton>
#include <algorithm>

#include "document/additions.h"
#include "inspector/problem_label.h"
#include "theme/theme.h"
#include "widgets/controls.h"

namespace motes::editor {

BlockForm::BlockForm(Document& document, int depth)
    : document_(document),
      depth_(depth),
      problems_(new ProblemLabel),
      more_(makeTextButton("chevron-down", {}, "more")) {
  QVBoxLayout* column = makeColumn(this, theme::kGap);
  column->addWidget(problems_);
  column->addWidget(more_, 0, Qt::AlignHCenter);
  connect(more_, &QToolButton::clicked, this, &BlockForm::showAll);
}

void BlockForm::showAll() {
  isShowingAll_ = true;
  BlockLocation location;
  const Block* block = document_.find(address_.tag, &location);
  if (block && !address_.nested) refresh(*block, location.family, address_);
}

void BlockForm::refresh(const Block& block, Family family, BlockAddress address) {
  const BlockDecl* declaration = document_.catalog().find(family, block.type);
  if (declaration != declaration_ || address != address_) {
    std::ranges::for_each(rows_, retire);
    rows_.assign(declaration ? declaration->properties.size() : 0, nullptr);
    declaration_ = declaration;
    address_ = address;
  }
  auto* column = static_cast<QVBoxLayout*>(layout());
  const QWidget* above = problems_;
  // A block with more properties than this starts by showing only `kChiefProperties`.
  constexpr std::size_t kManyProperties = 18, kChiefProperties = 14;
  // Most of an event's show only when they matter.
  const bool isLong = !address.nested && family != Family::Event && rows_.size() > kManyProperties;
  int folded = 0;
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    const PropertyDecl& property = declaration->properties[index];
    const bool hasProblem = std::ranges::any_of(document_.problems(), [&](const Problem& problem) {
      return problem.item == Item::block(block.tag) && problem.property == property.name;
    });
    // The switch is in the card's header.
    bool isShown =
        property.name != "enabled" && (hasProblem || isRelevant(document_.catalog(), block, family, property));
    const bool isAboutCells =
        family == Family::Event && (property.kind == PropertyKind::Material || property.kind == PropertyKind::Grid);
    if (isAboutCells && document_.effect().grids.empty() && !block.find(property.name)) isShown = false;
    PropertyRow*& row = rows_[index];
    if (isShown && !row && !isShowingAll_ && !hasProblem && !block.find(property.name)) {
      const bool isFolded = isLong && index >= kChiefProperties;
      folded += isFolded ? 1 : 0;
      // Every block has an id, and hardly anyone needs one.
      isShown = !isFolded && property.name != "id";
    }
    if (isShown && !row) {
      row = new PropertyRow(document_, address, property, depth_);
      column->insertWidget(column->indexOf(above) + 1, row);
    }
    if (!row) continue;
    if (isShown) row->refresh(block, family);
    row->setVisible(isShown);
    above = row;
  }
  more_->setText(QObject::tr(" %1 more").arg(folded));
  more_->setVisible(folded > 0);
  problems_->showProblems(document_, [&](const Problem& problem) {
    return problem.item == Item::block(block.tag) && !(declaration && declaration->find(problem.property));
  });
}

}  // namespace motes::editor
