// A window with the graph, the inspector, the parameters and the problems, and no viewport.
#pragma once

#include <gtest/gtest.h>

#include <QWidget>
#include <memory>

#include "document/document.h"
#include "editor/widgets/input.h"

namespace motes::editor {

class GraphView;
class Inspector;
class ParametersPanel;
class ProblemsList;

class PanelsFixture : public testing::Test {
 protected:
  PanelsFixture();
  ~PanelsFixture() override;

  /// Shows a new document. `members` is an effect file without its braces and version.
  void open(const std::string& members, const QString& path = {});
  void show(Document* shown);

  /// The block at a JSON pointer, such as "/emitters/0/modules/1".
  [[nodiscard]] Item item(const std::string& pointer) const;
  /// What the saved file holds at a JSON pointer, with no spaces; empty if nothing.
  [[nodiscard]] std::string at(const QString& pointer) const;
  [[nodiscard]] int steps() const;
  void undo();
  /// Waits for the compiler, and gives its errors.
  std::string errors();

  std::vector<std::unique_ptr<Document>> documents;
  Document* document = nullptr;
  QWidget window;
  GraphView* graph;
  Inspector* inspector;
  ParametersPanel* parameters;
  ProblemsList* problems;
};

}  // namespace motes::editor
