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
constexpr double kSameTime = 1e-6;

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
  frame.scenery = simulation.scenery();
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

void fillParts(Simulation& simulation, const PreviewWorker::Request& request, std::vector<DrawList>& parts) {
  const std::size_t count = request.muted.size();
  parts.resize(request.wantsParts ? count + 1 : 0);
  for (std::size_t part = 0; part < parts.size(); ++part) {
    std::vector<bool> muted(count, true);
    if (part < count) muted[part] = request.muted[part];
    simulation.mute(muted);
    simulation.world().extract(request.view.camera, parts[part]);
  }
}

/// An emitter is muted if its namesake in `effect` is.
void fillOther(Simulation& simulation, const Effect& effect, const PreviewWorker::Request& request,
               Frame::Other& other) {
  std::vector<bool> muted;
  for (const std::string& name : simulation.effect().emitterNames()) {
    const std::optional<int> namesake = effect.findEmitter(name);
    muted.push_back(namesake && request.muted[*namesake]);
  }
  simulation.mute(muted);
  simulation.world().extract(request.view.camera, other.list);
  other.particles = simulation.world().particleCount();
}

void fillFrame(Simulation& simulation, const PreviewWorker::Request& request, Frame& frame) {
  World& world = simulation.world();
  frame.sceneNumber = request.sceneNumber;
  fillParts(simulation, request, frame.parts);
  simulation.mute(request.muted);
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

int threadCount() { return std::clamp(QThread::idealThreadCount(), 1, 16); }

}  // namespace

void PreviewWorker::takeChanges(const Request& request) {
  if (request.paint.clearsFirst) simulation_.forgetPaint();
  if (!request.compares) other_.reset();
  if (request.otherScene && !other_) other_.emplace(threadCount());
  const auto change = [&](Simulation& simulation, const std::optional<Scene>& scene) {
    if (scene && gpu_) simulation.setDevice(gpu_->device());
    if (scene) simulation.load(*scene);
    if (!scene && request.parameters) simulation.changeParameters(*request.parameters);
  };
  change(simulation_, request.scene);
  if (other_) change(*other_, request.otherScene);
}

bool PreviewWorker::advance(const Request& request, Clock::duration allowed) {
  if (request.kind == Kind::GameFrame && (!other_ || std::abs(other_->time() - simulation_.time()) < kSameTime)) {
    if (other_) other_->playFrame(request.time - other_->time());
    simulation_.playFrame(request.time - simulation_.time());
    return true;
  }
  if (!other_) return simulation_.approach(request.time, Clock::now() + allowed);
  // The slower goes first and the quicker only as far, so that neither has to keep going back.
  Simulation &slower = isOtherSlower_ ? *other_ : simulation_, &quicker = isOtherSlower_ ? simulation_ : *other_;
  const bool hasArrived = slower.approach(request.time, Clock::now() + allowed);
  if (quicker.approach(slower.time(), Clock::now() + allowed)) return hasArrived;
  isOtherSlower_ = !isOtherSlower_;
  return false;
}

PreviewWorker::Reply PreviewWorker::work(const Request& request, Frame& frame) {
  const auto start = Clock::now();
  Simulation& simulation = simulation_;
  takeChanges(request);
  // A stand-in would be of another time than the other version has got to.
  const bool isEdit = request.scene && request.kind == Kind::Seek && !other_;
  const bool hasArrived = advance(request, isEdit ? kFirstSlice : kSlice);
  std::optional<Simulation> standIn = isEdit && !hasArrived ? simulation.standIn(request.time) : std::nullopt;
  for (const BrushStamp& stamp : request.paint.stamps) simulation.paint(stamp);
  Reply reply{.kind = request.kind,
              .time = simulation.time(),
              .seekNumber = request.seekNumber,
              .hasArrived = hasArrived,
              .hasFrame = hasArrived || standIn || request.showsTheWay,
              .finishedAt = simulation.finishedAt(),
              .raised = simulation.takeSignals(),
              .raisedAtTime = simulation.presentSignals()};
  if (other_) {
    other_->takeSignals();
    reply.hasFrame = hasArrived || (reply.hasFrame && std::abs(other_->time() - reply.time) < kSameTime);
    reply.time = std::min(reply.time, other_->time());
    reply.finishedAt =
        reply.finishedAt && other_->finishedAt() ? std::max(reply.finishedAt, other_->finishedAt()) : std::nullopt;
  }
  reply.hasLookedForCells = hasArrived && !request.wantedGrid.empty();
  if (reply.hasLookedForCells) reply.cells = cellsOf(simulation, request.wantedGrid);
  if (!reply.hasFrame) return reply;
  frame.updateSeconds = secondsSince(start);

  fillFrame(standIn ? *standIn : simulation, request, frame);
  if (!other_) frame.other.reset();
  if (other_) fillOther(*other_, simulation.effect(), request, frame.other ? *frame.other : frame.other.emplace());
  return reply;
}

PreviewWorker::PreviewWorker()
    : simulation_(threadCount()), back_(std::make_shared<Frame>()), front_(std::make_shared<Frame>()) {}

PreviewWorker::~PreviewWorker() {
  if (!gpu_) return;
  // What is on the GPU must go on the thread whose context holds it.
  background_.run([this](const Background::Job&) {
    simulation_.setDevice(nullptr);
    other_.reset();
    gpu_->stop();
  });
  background_.wait();
}

void PreviewWorker::send(const Request& request, const std::function<void(const Reply&)>& deliver) {
  const auto asksForGpu = [](const std::optional<Scene>& scene) {
    return scene && authoring::asksForGpu(scene->effect);
  };
  if (!gpu_ && (asksForGpu(request.scene) || asksForGpu(request.otherScene))) gpu_ = std::make_unique<PreviewGpu>();
  isBusy_ = true;
  if (back_.use_count() > 1) std::swap(back_, spare_);
  if (back_.use_count() != 1) back_ = std::make_shared<Frame>();
  background_.run([this, request, deliver](const Background::Job& job) {
    job.post([this, deliver, reply = work(request, *back_)] {
      isBusy_ = false;
      if (reply.hasFrame) std::swap(front_, back_);
      deliver(reply);
    });
  });
}

}  // namespace motes::editor
