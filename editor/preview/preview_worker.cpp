#include "preview/preview_worker.h"

#include <QThread>
#include <algorithm>
#include <numeric>
#include <tuple>

#include "authoring/summary.h"
#include "preview/preview_gpu.h"

namespace motes::editor {
namespace {

using Clock = Simulation::Clock;

/// The longest that the thread works before it takes a newer request.
constexpr std::chrono::milliseconds kSlice{35};
/// The longest that an edit is played again before a stand-in shows it.
constexpr std::chrono::milliseconds kFirstSlice{15};
constexpr double kMostCellsCounted = 5e5;

double secondsSince(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

void gatherGrids(Simulation& simulation, Frame& frame, bool isPaused) {
  frame.grids.clear();
  std::vector<std::size_t> counts;
  for (const GridInfo& grid : simulation.effect().grids()) {
    const int index = static_cast<int>(frame.grids.size());
    Frame::Grid& sum = frame.grids.emplace_back(Frame::Grid{grid.name, {}});
    for (const Handle instance : simulation.instances()) {
      const GridStats stats = simulation.world().gridStats(instance, index);
      sum.stats.chunks += stats.chunks;
      sum.stats.awakeChunks += stats.awakeChunks;
      sum.stats.bytes += stats.bytes;
    }
    const bool isCounted = isPaused || 1.0 * grid.size.x * grid.size.y * grid.size.z <= kMostCellsCounted;
    if (isCounted && simulation.world().countCells(simulation.instances().front(), index, counts)) {
      sum.cells = std::accumulate(counts.begin() + 1, counts.end(), std::size_t{0});
    }
  }
}

std::shared_ptr<GridCells> cellsOf(Simulation& simulation, const std::string& name) {
  const std::optional<int> index = simulation.effect().findGrid(name);
  if (!index) return nullptr;
  auto read = std::make_shared<GridCells>(GridCells{simulation.effect().grids()[*index], {}});
  const auto [x, y, z] = read->grid.size;
  return simulation.world().readCells(simulation.instances().front(), *index, {}, {x - 1, y - 1, z - 1}, read->cells)
             ? read
             : nullptr;
}

void gatherStats(Simulation& simulation, Frame& frame) {
  const World& world = simulation.world();
  frame.effect = simulation.effect();
  frame.time = simulation.time();
  frame.stats = world.stats();
  frame.emitters.clear();
  for (const std::string& name : simulation.effect().emitterNames()) {
    EmitterStats sum;
    for (const Handle instance : simulation.instances()) {
      const EmitterStats stats = world.stats(instance, static_cast<int>(frame.emitters.size()));
      sum.alive += stats.alive;
      sum.spawned += stats.spawned;
      sum.dropped += stats.dropped;
      sum.nonFinite += stats.nonFinite;
      sum.bytes += stats.bytes;
      sum.seconds += stats.seconds;
      sum.backend = stats.backend;
    }
    frame.emitters.push_back({name, sum});
  }
}

void fillFrame(Simulation& simulation, const PreviewWorker::Request& request, Frame& frame) {
  World& world = simulation.world();
  for (const Handle instance : simulation.instances()) {
    for (int i = 0; i < std::ssize(request.muted); ++i) world.setMuted(instance, i, request.muted[i]);
  }
  if (request.isPaused && simulation.usesGpu()) {
    // No later frame will bring the lights and bounds of this one.
    for (const Handle instance : simulation.instances()) std::ignore = world.bounds(instance);
    world.synchronize();
  }
  const auto extractStart = Clock::now();
  world.extract(request.view.camera, frame.list);
  frame.extractSeconds = secondsSince(extractStart);
  gatherStats(simulation, frame);
  frame.problems = simulation.problems();
  gatherGrids(simulation, frame, request.isPaused);
  const Handle first = simulation.instances().front();
  frame.bounds = request.view.wantsBounds ? world.bounds(first) : std::nullopt;
  frame.hash = request.isPaused ? world.hash(first) : 0;
}

PreviewWorker::Reply work(Simulation& simulation, const PreviewWorker::Request& request, Frame& frame) {
  const auto start = Clock::now();
  if (request.paint.clearsFirst) simulation.forgetPaint();
  if (request.scene) {
    simulation.load(*request.scene);
  } else if (request.parameters) {
    simulation.changeParameters(*request.parameters);
  }
  const bool isGameFrame = request.kind == PreviewWorker::Kind::GameFrame;
  if (isGameFrame) simulation.playFrame(request.time - simulation.time());
  const bool isEdit = request.scene && request.kind == PreviewWorker::Kind::Seek;
  const bool hasArrived = isGameFrame || simulation.approach(request.time, start + (isEdit ? kFirstSlice : kSlice));
  std::optional<Simulation> standIn = isEdit && !hasArrived ? simulation.standIn(request.time) : std::nullopt;
  for (const BrushStamp& stamp : request.paint.stamps) simulation.paint(stamp);
  PreviewWorker::Reply reply{.kind = request.kind,
                             .time = simulation.time(),
                             .seekNumber = request.seekNumber,
                             .hasArrived = hasArrived,
                             .hasFrame = hasArrived || standIn || request.showsTheWay,
                             .finishedAt = simulation.finishedAt()};
  reply.hasLookedForCells = hasArrived && !request.wantedGrid.empty();
  if (reply.hasLookedForCells) reply.cells = cellsOf(simulation, request.wantedGrid);
  if (!reply.hasFrame) return reply;
  frame.updateSeconds = secondsSince(start);

  fillFrame(standIn ? *standIn : simulation, request, frame);
  return reply;
}

}  // namespace

PreviewWorker::PreviewWorker()
    : simulation_(std::clamp(QThread::idealThreadCount(), 1, 16)),
      back_(std::make_shared<Frame>()),
      front_(std::make_shared<Frame>()) {}

PreviewWorker::~PreviewWorker() {
  if (!gpu_) return;
  // What is on the GPU must go on the thread whose context holds it.
  background_.run([this](const Background::Job&) {
    simulation_.setDevice(nullptr);
    gpu_->stop();
  });
  background_.wait();
}

void PreviewWorker::send(const Request& request, const std::function<void(const Reply&)>& deliver) {
  if (request.scene && !gpu_ && authoring::asksForGpu(request.scene->effect)) gpu_ = std::make_unique<PreviewGpu>();
  isBusy_ = true;
  if (back_.use_count() > 1) std::swap(back_, spare_);
  if (back_.use_count() != 1) back_ = std::make_shared<Frame>();
  background_.run([this, request, deliver](const Background::Job& job) {
    if (request.scene && gpu_) simulation_.setDevice(gpu_->device());
    job.post([this, deliver, reply = work(simulation_, request, *back_)] {
      isBusy_ = false;
      if (reply.hasFrame) std::swap(front_, back_);
      deliver(reply);
    });
  });
}

}  // namespace motes::editor
