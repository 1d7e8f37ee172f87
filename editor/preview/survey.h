// Playing an effect through unseen, to learn what it will do.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "preview/simulation.h"
#include "stage/framing.h"

namespace motes::editor {

struct Survey {
  double from = 0, interval = 0;
  /// Live particles at `from` and each `interval` after it. A heavy effect has fewer than were asked for.
  std::vector<std::size_t> counts{};
  std::map<std::string, std::vector<std::size_t>> emitterCounts{};  ///< Likewise, by name.
  std::map<std::string, std::vector<std::size_t>> awakeChunks{};    ///< Of each grid.
  std::map<std::string, std::vector<double>> signalTimes{};         ///< By name, in order.
  std::optional<double> finishedAt{};
};

/// Counts the particles of one instance between two times. Each of these gives up after a few seconds of work.
Survey surveyCounts(Scene scene, double from, double to, int samples, const std::function<bool()>& isCancelled);

struct FramingSurvey {
  stage::Framing framing{};
  double bestMoment = 0;  ///< When a still picture would show the most.
};

/// Watches the first seconds, to choose where to look from. `muted` is by the emitters' indices.
FramingSurvey surveyFraming(Scene scene, const std::function<bool()>& isCancelled, const std::vector<bool>& muted = {});

}  // namespace motes::editor
