// A list of things to do, narrowed by typing.
#pragma once

#include <QIcon>
#include <QWidget>
#include <functional>
#include <vector>

class QLineEdit;
class QListWidget;

namespace motes::editor {

struct PaletteEntry {
  QString title;
  QString category;
  QString help;
  QIcon icon;
  std::function<void()> run;
};

/// Show it with showPopup. Up and Down choose, and Enter or a click runs the entry and closes it.
class SearchPalette : public QWidget {
  Q_OBJECT

 public:
  SearchPalette(const QString& prompt, std::vector<PaletteEntry> entries);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void narrow();
  void runCurrent();

  std::vector<PaletteEntry> entries_;
  QLineEdit* search_;
  QListWidget* list_;
};

}  // namespace motes::editor
