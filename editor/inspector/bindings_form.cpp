#include "inspector/bindings_form.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <algorithm>

#include "document/links.h"
#include "inspector/form_row.h"
#include "theme/theme.h"
#include "widgets/controls.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

/// Keeps the file's declarations for as long as the rows that refer to them.
class Page : public QWidget {
 public:
  explicit Page(std::shared_ptr<const LinkedFile> file) : file_(std::move(file)) {}

 private:
  std::shared_ptr<const LinkedFile> file_;
};

}  // namespace

BindingsForm::BindingsForm(Document& document, BlockAddress address, int depth)
    : document_(document), address_(address), depth_(depth) {
  makeColumn(this, 0);
}

void BindingsForm::refresh() {
  const Block* link = document_.find(address_.tag);
  if (!link) return;
  const std::shared_ptr<const LinkedFile> file = document_.linkedFile(*link);
  const Block& bindings = bindingsOf(*link, address_.nested->name);
  std::vector<std::string> unfit;
  for (const Property& binding : bindings.properties) {
    const PropertyDecl* parameter = file->findParameter(binding.name);
    const bool fits =
        parameter && (parameter->kind != PropertyKind::Varying || std::holds_alternative<Value>(binding.data));
    if (file->effect && !fits) unfit.push_back(binding.name);
  }
  if (file != file_ || unfit != unfit_) {
    file_ = file;
    unfit_ = unfit;
    rebuild();
  }
  Peers peers;
  for (const Peer& peer : peersOf(document_, address_.tag)) {
    if (givenText(*peer.block, "file") == givenText(*link, "file"))
      peers.push_back({&bindingsOf(*peer.block, address_.nested->name), peer.family, peer.block->tag});
  }
  for (PropertyRow* row : rows_) row->refresh(bindings, Family::Link, peers);
}

void BindingsForm::rebuild() {
  retire(page_);
  rows_.clear();
  page_ = new Page(file_);
  QVBoxLayout* column = makeColumn(page_, theme::kGap);
  for (const PropertyDecl& parameter : file_->parameters) {
    if (std::ranges::count(unfit_, parameter.name) == 0)
      column->addWidget(rows_.emplace_back(new PropertyRow(document_, address_, parameter, depth_)));
  }
  for (const std::string& name : unfit_) {
    auto* row = new FormRow(toQt(name), depth_);
    QToolButton* remove = makeTextButton("trash", tr("Remove"), "removeBinding");
    row->setWidgets(remove);
    column->addWidget(row);
    connect(remove, &QToolButton::clicked, this,
            [this, name] { document_.setBinding(address_.tag, address_.nested->name, name, {}); });
  }
  if (file_->effect && file_->parameters.empty())
    column->addWidget(makeHint(tr("It has none. Open its file and add parameters, to change it from here.")));
  layout()->addWidget(page_);
  page_->show();
}

}  // namespace motes::editor
