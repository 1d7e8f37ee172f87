// How long an edit to each library effect takes to reach the preview: from Document::edit, through compiling and
// playing back to the same moment, until the new frame's draw list is in the window's hands. Drawing is left out.
#include <benchmark/benchmark.h>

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

void editToPreview(benchmark::State& state, const QString& path, double time) {
  Document document(openEffect(path).effect.value(), path);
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
  const Tag edited = isGrid ? effect.grids.at(0).settings.tag : effect.emitters[0].initial.tag;
  double size = 0.1;
  for ([[maybe_unused]] auto iteration : state) {
    document.setProperty(edited, isGrid ? "cellSize" : "size", numberValue(size += 0.001), "drag");
    waitForFrame();
  }
  state.counters["particles"] = static_cast<double>(preview.frame().stats.particles);
}

}  // namespace
}  // namespace motes::editor

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  // An effect on the GPU needs a display, and a shared OpenGL context.
  motes::editor::chooseOpenGlFormat();
  const QGuiApplication application(argc, argv);
  for (const motes::editor::LibraryEntry& entry : motes::editor::libraryEffects()) {
    // Early on, and at the end of what the timeline first shows.
    for (const int time : {2, 10}) {
      const QString name = QString("editToPreview/%1/%2s").arg(QFileInfo(entry.path).baseName()).arg(time);
      benchmark::RegisterBenchmark(qPrintable(name), motes::editor::editToPreview, entry.path, time)
          ->Unit(benchmark::kMillisecond)
          ->MeasureProcessCPUTime()
          ->UseRealTime()
          ->Iterations(5);
    }
  }
  benchmark::RunSpecifiedBenchmarks();
}
