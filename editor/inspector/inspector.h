// The properties of whatever is selected.
#pragma once

#include <QPointer>
#include <QWidget>
#include <map>
#include <set>

#include "document/document.h"

class QLabel;
class QVBoxLayout;

namespace motes::editor {

class FormArea;

/// An emitter or a grid shows its whole stack, a material its reactions too, and any other row only itself. With
/// nothing selected it shows the effect. With several things selected it shows the last, and edits all that are like
/// it.
class Inspector : public QWidget {
  Q_OBJECT

 public:
  Inspector();

  /// Null shows nothing.
  void setDocument(Document* document);
  [[nodiscard]] QSize sizeHint() const override { return {340, 600}; }

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  /// What a page is made of. While the outline is unchanged the widgets are kept, and only refreshed.
  struct Outline {
    Item::Kind kind = Item::Kind::None;
    int index = 0;            ///< Of a named value or a note.
    std::vector<Tag> blocks;  ///< One card each.
    friend bool operator==(const Outline&, const Outline&) = default;
  };

  [[nodiscard]] Outline outline() const;
  void refresh();
  void rebuild();
  void addCards(QVBoxLayout& page);
  void addReactionButton(QVBoxLayout& page, Tag material);
  void addValue(QVBoxLayout& page, int index);
  void addNote(QVBoxLayout& page, int index);
  void showBreadcrumbs();
  void followLink(const QString& link);
  void reveal(const Item& item, const std::string& property);

  QPointer<Document> document_;
  QPointer<QWidget> cameFrom_;  ///< What had the keyboard before a reveal took it. Escape gives it back.
  QLabel* breadcrumbs_;
  FormArea* area_;
  Outline outline_;
  std::vector<std::function<void()>> refreshers_;
  std::map<Tag, bool> isOpen_;
  std::shared_ptr<std::set<QString>> openGroups_ = std::make_shared<std::set<QString>>();
};

}  // namespace motes::editor
