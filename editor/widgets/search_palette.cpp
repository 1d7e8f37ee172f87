#include "widgets/search_palette.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <algorithm>

#include "theme/theme.h"
#include "widgets/controls.h"
#include "widgets/detail_delegate.h"
#include "widgets/value_words.h"

namespace motes::editor {
namespace {

constexpr int kEntryRole = DetailDelegate::kFirstFreeRole;
constexpr int kNoMatch = 5;

/// Lower is better.
int rank(const PaletteEntry& entry, const QString& query) {
  const auto plain = [](const QString& text) { return text.toLower().replace("colour", "color").remove('-'); };
  const QString wanted = plain(query).simplified(), title = plain(entry.title);
  const auto hasAll = [words = wanted.split(' ')](const QString& text) {
    return std::ranges::all_of(words, [&](const QString& word) { return text.contains(word); });
  };
  if (title == wanted) return 0;
  if (title.startsWith(wanted)) return 1;
  if (hasAll(title)) return 2;
  if (hasAll(title + ' ' + plain(entry.category))) return 3;
  return hasAll(title + ' ' + plain(entry.category + ' ' + entry.help)) ? 4 : kNoMatch;
}

}  // namespace

SearchPalette::SearchPalette(const QString& prompt, std::vector<PaletteEntry> entries)
    : entries_(std::move(entries)), search_(new QLineEdit), list_(new QListWidget) {
  for (PaletteEntry& entry : entries_) entry.help = helpText(entry.help);
  search_->setPlaceholderText(prompt);
  search_->addAction(theme::icon("search", theme::kDimText), QLineEdit::LeadingPosition);
  search_->setFixedHeight(28);
  search_->installEventFilter(this);
  list_->setItemDelegate(new DetailDelegate(this));
  list_->setFrameShape(QFrame::NoFrame);
  list_->setFocusPolicy(Qt::NoFocus);
  list_->setMouseTracking(true);
  list_->viewport()->setAutoFillBackground(false);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  QVBoxLayout* column = makeColumn(this, 6);
  column->addWidget(search_);
  column->addWidget(list_);
  setFocusProxy(search_);
  connect(search_, &QLineEdit::textChanged, this, &SearchPalette::narrow);
  connect(search_, &QLineEdit::returnPressed, this, &SearchPalette::runCurrent);
  connect(list_, &QListWidget::itemClicked, this, &SearchPalette::runCurrent);
  narrow();
}

void SearchPalette::narrow() {
  std::vector<std::pair<int, int>> ranked;
  for (int index = 0; index < std::ssize(entries_); ++index) {
    const int score = rank(entries_[index], search_->text());
    if (score != kNoMatch) ranked.emplace_back(score, index);
  }
  std::ranges::sort(ranked);
  list_->clear();
  for (const auto& [score, index] : ranked) {
    const PaletteEntry& entry = entries_[index];
    auto* item = new QListWidgetItem(entry.icon, entry.title, list_);
    item->setData(DetailDelegate::kAsideRole, entry.category);
    item->setData(DetailDelegate::kDetailRole, entry.help);
    item->setData(kEntryRole, index);
    item->setToolTip("<qt>" + entry.help.toHtmlEscaped());
  }
  list_->setFixedSize(380, std::clamp(list_->count(), 1, 8) * DetailDelegate::kRowHeight);
  if (ranked.empty()) {
    (new QListWidgetItem(tr("Nothing matches “%1”").arg(search_->text()), list_))->setFlags(Qt::NoItemFlags);
  } else {
    list_->setCurrentRow(0);
  }
}

void SearchPalette::runCurrent() {
  const QListWidgetItem* item = list_->currentItem();
  if (!item || !item->data(kEntryRole).isValid()) return;
  const std::function<void()> run = entries_[item->data(kEntryRole).toInt()].run;
  window()->close();
  run();
}

bool SearchPalette::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::KeyPress) {
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
      QApplication::sendEvent(list_, event);
      return true;
    }
  }
  return QWidget::eventFilter(watched, event);
}

}  // namespace motes::editor
