// Turns the stage that a document describes into scenery, and keeps that up to date with the document and the disk.
#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include "document/background.h"
#include "document/stage_settings.h"
#include "stage/scenery.h"

namespace motes::editor {

class Document;

/// One undo step, as Document::edit makes it.
void editStage(Document& document, const QString& text, const std::function<void(StageSettings&)>& change,
               const QString& mergeKey = {});

class StageLoader : public QObject {
  Q_OBJECT

 public:
  explicit StageLoader(Document& document);

  [[nodiscard]] const StageSettings& settings() const { return settings_; }
  /// None without a model that can be read. While one is loading, it is of the one before.
  [[nodiscard]] const std::optional<stage::Scenery>& scenery() const { return scenery_; }
  [[nodiscard]] bool isLoading() const { return isLoading_; }
  /// Only warnings, since a game plays the effect whatever is wrong here.
  [[nodiscard]] const std::vector<Diagnostic>& problems() const { return problems_; }

 signals:
  /// Any of the above.
  void changed();

 private:
  void follow();
  void load();
  void arrange();
  [[nodiscard]] std::optional<stage::Scenery> makeScenery(std::vector<Diagnostic>& problems) const;

  Document& document_;
  StageSettings settings_;
  QString file_;
  bool isLoading_ = false;
  std::shared_ptr<const stage::Model> model_;
  std::vector<Diagnostic> loadProblems_, problems_;
  std::optional<stage::Scenery> scenery_;
  QFileSystemWatcher watcher_;
  QTimer afterSaving_;
  Background loader_;
};

}  // namespace motes::editor
