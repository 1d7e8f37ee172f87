// How long an edit to each library effect takes to reach the preview: from Document::edit, through compiling and
// playing back to the same moment, until the new frame's draw list is in the window's hands. Drawing is left out.
// The first frame of a long replay is a stand-in, and has a counter of its own.
#include <benchmark/benchmark.h>

#include <QElapsedTimer>
#include <QEventLoop>
#include <QFileInfo>
#include <QGuiApplication>

#include "app/main_window.h"
#include "document/document.h"
#include "document/storage.h"
#include "library/library.h"
#include "preview/preview.h"

namespace motes::editor {
namespace {

/// An edit to what particles do is played again from the start, and one to how they look is not.
enum class Edit : std::uint8_t { Simulation, Appearance };

void editToPreview(benchmark::State& state, const QString& path, double time, Edit edit) {
  Document document(openEffect(builtinCatalog(), path).effect.value(), path);
  Preview preview(document);
  Camera camera = Camera::perspective({}, 45, 1);
  camera.culling = false;
  preview.setCamera(camera, false);
  preview.setPlaying(false);
  preview.seek(time);
  preview.setActive(true);
  const auto waitForFrame = [&] {
    document.waitUntilCompiled();
    while (!document.isBroken() && !preview.isSettled()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  };
  waitForFrame();
  if (document.isBroken()) return state.SkipWithError("the effect has errors");

  const EffectDesc& effect = document.effect();
  const bool isGrid = effect.emitters.empty();
  Tag edited = isGrid ? effect.grids.at(0).settings.tag : effect.emitters[0].initial.tag;
  const char* property = isGrid ? "cellSize" : "size";
  if (edit == Edit::Appearance) {
    const std::vector<Block>& blocks = isGrid ? effect.grids[0].materials : effect.emitters[0].renderers;
    if (blocks.empty()) return state.SkipWithError("it has no appearance to edit");
    edited = blocks[0].tag;
    property = isGrid ? "glow" : "intensity";
  }
  QElapsedTimer sinceEdit;
  double size = 0.1, untilFirstFrame = 0;
  QObject::connect(&preview, &Preview::frameReady, &preview, [&] {
    if (sinceEdit.isValid()) untilFirstFrame += static_cast<double>(sinceEdit.nsecsElapsed()) / 1e6;
    sinceEdit.invalidate();
  });
  for ([[maybe_unused]] auto iteration : state) {
    sinceEdit.start();
    document.setProperty(edited, property, numberValue(size += 0.001), "drag");
    waitForFrame();
  }
  state.counters["first frame ms"] = benchmark::Counter(untilFirstFrame, benchmark::Counter::kAvgIterations);
  state.counters["particles"] = static_cast<double>(preview.frame().stats.particles);
}

}  // namespace
}  // namespace motes::editor

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  // An effect on the GPU needs a display, and a shared OpenGL context.
  motes::editor::chooseOpenGlFormat();
  const QGuiApplication application(argc, argv);
  for (const motes::editor::LibraryEntry& entry : motes::editor::libraryEffects(motes::builtinCatalog())) {
    // Early on, and at the end of what the timeline first shows.
    using motes::editor::Edit;
    for (const auto& [time, edit] : {std::pair(2, Edit::Simulation), {10, Edit::Simulation}, {10, Edit::Appearance}}) {
      const QString name =
          QString("%1/%2/%3s")
              .arg(edit == Edit::Appearance ? "appearance" : "simulation", QFileInfo(entry.path).baseName())
              .arg(time);
      benchmark::RegisterBenchmark(qPrintable(name), motes::editor::editToPreview, entry.path, time, edit)
          ->Unit(benchmark::kMillisecond)
          ->MeasureProcessCPUTime()
          ->UseRealTime()
          ->Iterations(5);
    }
  }
  benchmark::RunSpecifiedBenchmarks();
}
