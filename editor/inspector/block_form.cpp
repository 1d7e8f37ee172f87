#include "inspector/block_form.h"

#include <QBoxLayout>
#include <QToolButton>
#include <algorithm>

#include "document/additions.h"
#include "inspector/problem_label.h"
#include "inspector/property_groups.h"
#include "theme/theme.h"
#include "widgets/controls.h"

namespace motes::editor {

BlockForm::BlockForm(Document& document, int depth, std::shared_ptr<std::set<QString>> openGroups)
    : document_(document),
      depth_(depth),
      openGroups_(openGroups ? std::move(openGroups) : std::make_shared<std::set<QString>>()),
      problems_(new ProblemLabel) {
  makeColumn(this, theme::kGap)->addWidget(problems_);
}

void BlockForm::showAll() {
  isShowingAll_ = true;
  for (Section& section : sections_) {
    for (Entry& entry : section.entries) entry.isKept = true;
  }
  refreshAgain();
}

void BlockForm::showProperty(const std::string& name) {
  for (Section& section : sections_) {
    for (Entry& entry : section.entries) entry.isKept = entry.isKept || entry.property->name == name;
  }
  refreshAgain();
}

void BlockForm::toggle(Section& section) {
  if (openGroups_->erase(section.title) == 0) openGroups_->insert(section.title);
  for (Entry& entry : section.entries) entry.isKept = false;
  refreshAgain();
}

void BlockForm::refreshAgain() {
  BlockLocation location;
  const Block* block = document_.find(address_.tag, &location);
  // A material's form shows more than its block holds, and has nothing folded.
  if (block && !address_.nested && location.family != Family::Material)
    refresh(*block, location.family, address_, peersOf(document_, address_.tag));
}

void BlockForm::rebuild() {
  for (const Section& section : std::exchange(sections_, {})) {
    retire(section.heading);
    for (const Entry& entry : section.entries) retire(entry.row);
  }
  if (!declaration_) return;
  for (const PropertyGroup& group : groupProperties(*declaration_)) {
    Section& section = sections_.emplace_back(Section{group.title});
    for (const PropertyDecl* property : group.properties) section.entries.push_back({property, nullptr, isShowingAll_});
    if (group.title.isEmpty()) continue;
    section.heading = makeTextButton("chevron-right", group.title, "group");
    section.heading->setIconSize({12, 12});
    static_cast<QVBoxLayout*>(layout())->addWidget(section.heading, 0, Qt::AlignLeft);
    connect(section.heading, &QToolButton::clicked, this,
            [this, index = sections_.size() - 1] { toggle(sections_[index]); });
  }
}

bool BlockForm::isOffered(const Block& block, Family family, const PropertyDecl& property, bool hasPeers) const {
  // The switch is in the card's header.
  if (property.name == "enabled" || (hasPeers && property.name == "name")) return false;
  // Hardly anyone needs an id, though a rename writes one.
  if (property.name == "id") return isShowingAll_ && !hasPeers;
  const bool isAboutCells =
      family == Family::Event && (property.kind == PropertyKind::Material || property.kind == PropertyKind::Grid);
  if (isAboutCells && document_.effect().grids.empty() && !block.find(property.name)) return false;
  return isRelevant(document_.catalog(), block, family, property);
}

void BlockForm::refresh(const Block& block, Family family, BlockAddress address, const Peers& peers) {
  const BlockDecl* declaration = document_.catalog().find(family, block.type);
  if (declaration != declaration_ || address != address_) {
    declaration_ = declaration;
    address_ = address;
    rebuild();
  }
  auto* column = static_cast<QVBoxLayout*>(layout());
  const QWidget* above = problems_;
  for (Section& section : sections_) {
    const bool isOpen = !section.heading || openGroups_->contains(section.title);
    if (section.heading) above = section.heading;
    bool hasAny = false;
    for (auto& [property, row, isKept] : section.entries) {
      const std::string& name = property->name;
      const bool hasProblem = std::ranges::any_of(document_.problems(), [&](const Problem& problem) {
        return problem.item == Item::block(block.tag) && problem.property == name;
      });
      const bool matters = (hasProblem && name != "enabled") || isOffered(block, family, *property, !peers.empty());
      hasAny = hasAny || matters;
      isKept = isKept || hasProblem || block.find(name) ||
               std::ranges::any_of(peers, [&](const Peer& peer) { return peer.block->find(name) != nullptr; });
      const bool isShown = matters && (isOpen || isKept);
      if (isShown && !row) {
        row = new PropertyRow(document_, address, *property, depth_);
        column->insertWidget(column->indexOf(above) + 1, row);
      }
      if (!row) continue;
      if (isShown) row->refresh(block, family, peers);
      row->setVisible(isShown);
      above = row;
    }
    if (!section.heading) continue;
    section.heading->setIcon(theme::icon(isOpen ? "chevron-down" : "chevron-right", theme::kDimText));
    section.heading->setVisible(hasAny);
  }
  problems_->showProblems(document_, [&](const Problem& problem) {
    return problem.item == Item::block(block.tag) && !(declaration && declaration->find(problem.property));
  });
}

}  // namespace motes::editor
