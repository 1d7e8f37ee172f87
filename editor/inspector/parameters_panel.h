// The effect's parameters, to try out as a game would set them.
#pragma once

#include <QPointer>
#include <QWidget>

#include "document/document.h"

class QToolButton;

namespace motes::editor {

class FormArea;

/// Its sliders change the preview and leave the file alone, until one is kept as the default.
class ParametersPanel : public QWidget {
  Q_OBJECT

 public:
  ParametersPanel();

  /// Null shows nothing.
  void setDocument(Document* document);
  [[nodiscard]] QSize sizeHint() const override { return {340, 160}; }

 private:
  class Row;

  void refresh();
  void rebuild();
  void showAddMenu(const QToolButton* button);

  QPointer<Document> document_;
  FormArea* area_;
  std::vector<std::pair<Tag, std::string>> shown_;  ///< Each parameter's tag and type.
  std::vector<Row*> rows_;
};

}  // namespace motes::editor
