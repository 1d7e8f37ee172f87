// What is drawn to stay legible at any zoom: the frames of groups, and nodes from far away.
#pragma once

#include "graph/graph_model.h"

class QPainter;

namespace motes::editor {

/// Below this zoom a node's rows can't be read, so it shows its title and its picture instead.
inline constexpr double kOverviewZoom = 0.55;

/// The painter is in the graph's own space for both.
void paintGroup(QPainter& painter, const GraphModel& model, const GroupFrame& group);
void paintOverview(QPainter& painter, const GraphModel& model, const Node& node);

}  // namespace motes::editor
