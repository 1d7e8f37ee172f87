#include "inspector/block_list.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <algorithm>

#include "document/operations.h"
#include "inspector/block_form.h"
#include "theme/theme.h"
#include "widgets/controls.h"
#include "widgets/value_words.h"

namespace motes::editor {

BlockList::BlockList(Document& document, const PropertyDecl& property, int depth)
    : document_(document), property_(property), depth_(depth) {
  add_ = makeTextButton("add", tr("Add a %1").arg(wordFor(property.nested).toLower()), "addItem");
  makeColumn(this, theme::kGap)->addWidget(add_, 0, Qt::AlignHCenter);
  connect(add_, &QToolButton::clicked, this,
          [this] { emit edited([this](std::vector<Block>& blocks) { appendTo(blocks); }); });
}

void BlockList::refresh(const std::vector<Block>& blocks, const PropertyTarget& target) {
  for (; entries_.size() > blocks.size(); entries_.pop_back()) retire(entries_.back().frame);
  while (entries_.size() < blocks.size()) addEntry();
  const auto count = static_cast<double>(blocks.size());
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    entries_[i].form->refresh(blocks[i], property_.nested, {blocks[i].tag}, target.listPeers(i));
    entries_[i].remove->setEnabled(count > property_.min);
  }
  add_->setEnabled(count < property_.max);
}

void BlockList::addEntry() {
  const auto index = static_cast<int>(entries_.size());
  auto* frame = new QWidget;
  QToolButton* remove = makeIconButton("close", tr("Remove"), "removeItem");
  auto* form = new BlockForm(document_, depth_ + 1);
  QHBoxLayout* heading = makeRow(nullptr, theme::kGap);
  heading->addWidget(new QLabel(QString("<b>%1 %2</b>").arg(wordFor(property_.nested)).arg(index + 1)), 1);
  heading->addWidget(remove);
  QVBoxLayout* column = makeColumn(frame, theme::kGap);
  column->addLayout(heading);
  column->addWidget(form);
  static_cast<QVBoxLayout*>(layout())->insertWidget(index, frame);
  connect(remove, &QToolButton::clicked, this, [this, index] {
    emit edited([index](std::vector<Block>& blocks) {
      if (index < std::ssize(blocks)) blocks.erase(blocks.begin() + index);
    });
  });
  entries_.push_back({frame, remove, form});
}

void BlockList::appendTo(std::vector<Block>& blocks) const {
  Block added = makeBlock(document_.catalog(), property_.nested, {});
  const auto read = [&](const Block& block, const char* name) {
    return constantOf(document_.catalog(), block, property_.nested, name);
  };
  // A block with a time comes a second after all the others.
  for (const Block& block : blocks) {
    const auto time = read(block, "time");
    if (!time) continue;
    const double after = (*time)[0] + read(block, "hold").value_or(std::array<double, 4>{})[0];
    added.set({"time", numberValue(std::max(after + 1, (*read(added, "time"))[0]))});
  }
  blocks.push_back(std::move(added));
}

}  // namespace motes::editor
