// Grids in the graph and the inspector.
#include <gmock/gmock.h>

#include <QApplication>
#include <QComboBox>
#include <QToolButton>

#include "document/grids.h"
#include "document/material_presets.h"
#include "document/operations.h"
#include "editor/inspector/panels_fixture.h"
#include "graph/diagram.h"
#include "graph/graph_view.h"
#include "inspector/block_card.h"
#include "inspector/inspector.h"
#include "inspector/property_row.h"
#include "widgets/grid_entries.h"
#include "widgets/number_field.h"

namespace motes::editor {
namespace {

using namespace input;
using testing::HasSubstr;

constexpr const char* kEffect = R"(
  "emitters": [{"name": "sparks", "events": [{"on": "death", "material": "lava"}]}],
  "grids": [{"name": "pit", "size": [20, 10, 1], "painted": "20 10 1;lava,sand;2a3b",
    "materials": [{"name": "lava", "motion": "liquid", "color": "#ff4000"}, {"name": "ice", "lifetime": 1, "becomes": "lava"}],
    "reactions": [{"material": "lava", "touching": "water", "becomes": "stone", "emitter": "sparks"}],
    "fills": [{"material": "stone", "from": [0, 0, 0], "to": [19, 1, 0]}, {"material": "lava", "from": [12, 5, 0], "to": [17, 6, 0]}]}])";

class GridNodes : public PanelsFixture {
 protected:
  GridNodes() {
    open(kEffect);
    graph->setFocus();
  }

  [[nodiscard]] QPointF position(const std::string& pointer) const {
    const Hit hit = graph->diagram().find(item(pointer));
    return graph->toView(hit.row ? hit.row->box.center() : hit.node->box.topLeft() + QPointF(60, 14));
  }
  void select(const std::string& pointer) {
    click(graph, position(pointer));
    graph->setFocus();
  }
  template <class Field>
  Field* field(const char* property, int index = 0) {
    return find<Field>(find<PropertyRow>(inspector, property), {}, index);
  }
};

TEST_F(GridNodes, AGridAndEachKindOfRowComeFromThePalettesReadyToPlay) {
  for (const char* kind : {"grid, 2d", "grid, 3d"}) {
    open(R"("emitters": [])");
    click(graph, {400, 60}, Qt::RightButton);
    search(kind);
    for (const char* row : {"fill", "source", "drain", "new material", "reaction", "lava"}) {
      select("/grids/0");
      press(Qt::Key_Space);
      search(row);
    }
    const GridDesc& grid = document->effect().grids.at(0);
    EXPECT_EQ(sizeOf(grid)[2] == 1, kind[6] == '2');
    EXPECT_EQ(std::vector({grid.fills.size(), grid.sources.size(), grid.drains.size(), grid.materials.size(),
                           grid.reactions.size()}),
              (std::vector<std::size_t>{3, 2, 1, 2, 2}));
    EXPECT_EQ(errors(), "");
    EXPECT_EQ(steps(), 7);
  }
}

TEST_F(GridNodes, PresetsReactWithOneAnotherInWhicheverOrderTheyCome) {
  GridDesc forward = makeGrid(true), backward = forward;
  for (const MaterialPreset& preset : materialPresets()) addPreset(forward, preset.name);
  for (auto preset = materialPresets().rbegin(); preset != materialPresets().rend(); ++preset)
    addPreset(backward, preset->name);
  EXPECT_THAT(forward.reactions, testing::UnorderedElementsAreArray(backward.reactions));
  document->edit("Add", [&](EffectDesc& effect) { addGrid(effect, forward); });
  EXPECT_EQ(errors(), "");
  EXPECT_TRUE(document->problems().empty());
}

TEST_F(GridNodes, RenamingAMaterialOrAGridCarriesEveryUseAlong) {
  select("/grids/0/materials/0");
  EXPECT_EQ(visible(inspector, BlockCard::staticMetaObject, {}).size(), 2) << "the material, and its reaction";
  enter(field<TextField>("name"), "Water");
  EXPECT_THAT(field<TextField>("name")->refusal().toStdString(), HasSubstr("Another material"));
  enter(field<TextField>("name"), "magma");
  EXPECT_THAT(document->text(), testing::Not(HasSubstr("lava")));
  EXPECT_EQ(at("/grids/0/painted"), R"("20 10 1;magma,sand;2a3b")");

  document->setProperty(item("/emitters/0/events/0").tag, "grid", std::string("pit"));
  select("/grids/0");
  enter(field<TextField>("name"), "crater");
  EXPECT_EQ(at("/emitters/0/events/0/grid"), R"("crater")");
  EXPECT_EQ(at("/grids/0/id"), R"("pit")");
  EXPECT_EQ(errors(), "");
}

TEST_F(GridNodes, RemovingAnyPartLeavesNothingDangling) {
  select("/grids/0/materials/0");
  press(Qt::Key_Delete);
  EXPECT_THAT(document->text(), testing::Not(HasSubstr("lava")));
  EXPECT_EQ(at("/grids/0/painted"), R"("20 10 1;sand;2.3a")");
  EXPECT_EQ(errors(), "");
  for (const char* node : {"/emitters/0", "/grids/0"}) {
    undo();
    select(node);
    press(Qt::Key_Delete);
    EXPECT_EQ(at(node), "");
    EXPECT_EQ(errors(), "") << node;
  }
}

TEST_F(GridNodes, ABuiltInMaterialShowsItsOwnValuesAndSavesOnlyTheChanges) {
  revealMaterial(*document, item("/grids/0").tag, "sand");
  settle();
  EXPECT_EQ(field<NumberField>("density")->value(), 1600);
  enter(field<NumberField>("density"), "900");
  EXPECT_EQ(at("/grids/0/materials/2"), R"({"density":900,"name":"sand"})");
  click(find<QToolButton>(inspector, "addReaction"));
  pick(field<QComboBox>("touching"), "lava");
  EXPECT_EQ(at("/grids/0/reactions/1"), R"({"becomes":"fire","chance":0.1,"material":"sand","touching":"lava"})");
  EXPECT_EQ(errors(), "");
}

TEST_F(GridNodes, BoxesStayWithinAGridThatIsResized) {
  select("/grids/0");
  enter(field<NumberField>("size"), "15");
  EXPECT_EQ(at("/grids/0/fills/1/to"), "[14,6,0]");
  enter(field<NumberField>("size"), "40");
  EXPECT_EQ(at("/grids/0/fills/0/to"), "[39,1,0]") << "the floor still reaches from wall to wall";
  EXPECT_EQ(at("/grids/0/fills/1/to"), "[14,6,0]");
  EXPECT_EQ(errors(), "");
}

TEST_F(GridNodes, EventsAndReactionsAreWires) {
  ASSERT_EQ(graph->diagram().wires.size(), 2U);
  const auto port = [&](const std::string& pointer, const char* property) {
    return graph->toView(graph->diagram().find(Socket{Socket::Kind::EventOut, item(pointer), property})->position);
  };
  drag(graph, port("/emitters/0", ""), position("/grids/0"));
  search("collision");
  EXPECT_EQ(at("/emitters/0/events/1"), R"({"grid":"pit","material":"sand","on":"collision"})");
  hold(graph, port("/grids/0/reactions/0", "emitter"), position("/grids/0"));
  EXPECT_THAT(graph->refusal().toStdString(), HasSubstr("goes to an emitter"));
  release(graph, position("/grids/0"));
  drag(graph, port("/grids/0/reactions/0", "emitter"), {1000, 600});
  search("new emitter");
  EXPECT_EQ(at("/grids/0/reactions/0/emitter"), R"("child")");
}

TEST_F(GridNodes, ADuplicateStandsBesideItAndRowsAreDraggedIntoOrder) {
  select("/grids/0");
  press(Qt::Key_D, Qt::ControlModifier);
  EXPECT_EQ(at("/grids/1/name"), R"("pit2")");
  EXPECT_EQ(at("/grids/1/position"), "[1.1,0,0]");
  EXPECT_EQ(document->effect().emitters.size(), 1U);
  drag(graph, position("/grids/0/fills/1"), position("/grids/0/fills/0") - QPointF(0, 8));
  EXPECT_EQ(at("/grids/0/fills/0/material"), R"("lava")");
  EXPECT_EQ(errors(), "");
}

TEST_F(GridNodes, PastedNodesAndRowsBringWhatTheyNeed) {
  const char* other = R"("grids": [{"name": "pit", "size": [15, 6, 1]}])";
  Document* source = document;
  select("/emitters/0");
  press(Qt::Key_C, Qt::ControlModifier);
  open(other);
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(at("/emitters/0/events/0/grid"), R"("pit2")");
  EXPECT_EQ(errors(), "");

  show(source);
  select("/grids/0/fills/1");
  press(Qt::Key_C, Qt::ControlModifier);
  open(other);
  select("/grids/0");
  press(Qt::Key_V, Qt::ControlModifier);
  EXPECT_EQ(at("/grids/0/fills"), R"([{"from":[12,5,0],"material":"lava","to":[14,5,0]}])");
  EXPECT_EQ(document->effect().grids.at(0).materials.size(), 1U);
  select("/grids/0/materials/0");
  press(Qt::Key_D, Qt::ControlModifier);
  EXPECT_EQ(at("/grids/0/materials/1/name"), R"("lava2")");
  EXPECT_EQ(errors(), "");
}

}  // namespace
}  // namespace motes::editor
