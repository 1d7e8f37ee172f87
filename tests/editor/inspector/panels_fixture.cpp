#include "editor/inspector/panels_fixture.h"

#include <QApplication>
#include <QGridLayout>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUndoStack>

#include "authoring/model.h"
#include "graph/graph_view.h"
#include "graph/problems_list.h"
#include "inspector/inspector.h"
#include "inspector/parameters_panel.h"

namespace motes::editor {

PanelsFixture::PanelsFixture()
    : graph(new GraphView), inspector(new Inspector), parameters(new ParametersPanel), problems(new ProblemsList) {
  auto* grid = new QGridLayout(&window);
  graph->setFixedSize(1200, 720);
  inspector->setFixedWidth(360);
  grid->addWidget(graph, 0, 0);
  grid->addWidget(inspector, 0, 1);
  grid->addWidget(problems, 1, 0);
  grid->addWidget(parameters, 1, 1);
  input::show(window);
}

PanelsFixture::~PanelsFixture() {
  while (QWidget* popup = QApplication::activePopupWidget()) popup->close();
  input::settle();
}

void PanelsFixture::open(const std::string& members, const QString& path) {
  const EffectFile file = readEffect(R"({"motes": 1, )" + members + "}", "test.json", builtinCatalog());
  if (!file.effect) throw std::invalid_argument(Error{file.diagnostics}.message());
  show(documents.emplace_back(std::make_unique<Document>(*file.effect, path)).get());
}

void PanelsFixture::show(Document* shown) {
  document = shown;
  graph->setDocument(shown);
  inspector->setDocument(shown);
  parameters->setDocument(shown);
  problems->setDocument(shown);
  input::settle();
}

Item PanelsFixture::item(const std::string& pointer) const {
  Item found;
  forEachBlock(document->effect(), [&](const Block& block, const BlockLocation& location) {
    if (location.pointer == pointer) found = Item::block(block.tag);
  });
  return found;
}

std::string PanelsFixture::at(const QString& pointer) const {
  QJsonValue value = QJsonDocument::fromJson(QByteArray::fromStdString(document->text())).object();
  for (const QString& step : pointer.split('/', Qt::SkipEmptyParts)) {
    value = value.isArray() ? value.toArray().at(step.toInt()) : value.toObject().value(step);
  }
  if (value.isUndefined()) return {};
  return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).chopped(1).mid(1).toStdString();
}

int PanelsFixture::steps() const { return document->undoStack()->index(); }

void PanelsFixture::undo() {
  document->undoStack()->undo();
  input::settle();
}

std::string PanelsFixture::errors() {
  document->waitUntilCompiled();
  input::settle();
  std::string all;
  for (const Problem& problem : document->problems()) {
    if (problem.diagnostic.severity == Severity::Error) all += problem.diagnostic.message();
  }
  return all;
}

}  // namespace motes::editor
