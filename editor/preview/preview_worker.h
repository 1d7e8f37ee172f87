// The preview's other thread: it answers each request with a frame.
#pragma once

#include <memory>
#include <utility>

#include "document/background.h"
#include "motes/draw_list.h"
#include "preview/simulation.h"

namespace motes::editor {

class PreviewGpu;

/// One moment of the preview.
struct Frame {
  struct Emitter {
    std::string name;
    EmitterStats stats;  ///< Summed over the copies.
  };

  struct Grid {
    std::string name;
    GridStats stats;  ///< Summed over the copies.
    /// The first copy's cells that aren't empty. A large grid is counted only while paused.
    std::optional<std::size_t> cells{};
  };

  /// The version that it is compared with, at the same time.
  struct Other {
    DrawList list;
    std::size_t particles;
  };

  DrawList list{};
  std::optional<Other> other{};
  /// Only when they are asked for: what each emitter draws, and last what is drawn with none of them.
  std::vector<DrawList> parts{};
  std::optional<stage::Scenery> scenery{};
  std::optional<Effect> effect{};  ///< None until something has played.
  int sceneNumber = 0;             ///< Rises with each change to the scene.
  double time = 0;
  WorldStats stats{};
  std::vector<Emitter> emitters{};
  std::vector<Grid> grids{};
  std::optional<Bounds> bounds{};  ///< Of the first copy.
  std::uint64_t hash = 0;          ///< Of the first copy, and only while paused.
  /// What has fallen back to the CPU, or found no room on the GPU.
  std::vector<Diagnostic> problems{};
  double updateSeconds = 0, extractSeconds = 0;
};

struct GridCells {
  GridInfo grid;
  std::vector<CellMaterial> cells;
};

/// The brush's work on a playing grid.
class LivePaint {
 public:
  /// What the simulation hasn't been given yet.
  struct Changes {
    bool clearsFirst = false;
    std::vector<BrushStamp> stamps{};
  };

  [[nodiscard]] bool isEmpty() const { return isEmpty_; }
  void add(BrushStamp stamp) {
    changes_.stamps.push_back(std::move(stamp));
    isEmpty_ = false;
  }
  void clear() {
    if (!std::exchange(isEmpty_, true)) changes_ = {.clearsFirst = true};
  }
  Changes takeChanges() { return std::exchange(changes_, {}); }

 private:
  Changes changes_;
  bool isEmpty_ = true;
};

class PreviewWorker {
 public:
  /// How a request's time is reached.
  enum class Kind {
    Play,       ///< As far as one slice of work gets.
    GameFrame,  ///< In one update, however long.
    Seek,       ///< In as many requests as it takes.
  };

  struct View {
    Camera camera = Camera::perspective({}, 45, 1);
    bool wantsBounds = false;
  };

  struct Request {
    Kind kind = Kind::Play;
    double time = 0;
    int seekNumber = 0;
    View view{};
    bool isPaused = false;
    bool showsTheWay = false;  ///< Fill the frame even if the time isn't reached.
    std::vector<bool> muted{};
    LivePaint::Changes paint{};
    std::string wantedGrid{};
    std::optional<Scene> scene{};
    std::optional<stage::Parameters> parameters{};
    int sceneNumber = 0;  ///< For the frame.
    bool compares = false;
    std::optional<Scene> otherScene{};  ///< Given with each `scene`, while it compares.
    bool wantsParts = false;
  };

  struct Reply {
    Kind kind = Kind::Play;
    double time = 0;
    int seekNumber = 0;
    bool hasArrived = false, hasFrame = false;
    std::optional<double> finishedAt{};
    bool hasLookedForCells = false;
    std::shared_ptr<GridCells> cells{};
    std::vector<stage::Signal> raised{};      ///< On the way to `time`.
    std::vector<std::string> raisedAtTime{};  ///< In this request or an earlier one.
  };

  PreviewWorker();
  ~PreviewWorker();

  [[nodiscard]] bool isBusy() const { return isBusy_; }
  /// Only while it isn't busy. `deliver` is called on this thread, once `frame` is up to date.
  void send(const Request& request, const std::function<void(const Reply&)>& deliver);
  [[nodiscard]] const std::shared_ptr<Frame>& frame() const { return front_; }

 private:
  Reply work(const Request& request, Frame& frame);
  void takeChanges(const Request& request);
  /// Whether all that plays has got to the request's time.
  bool advance(const Request& request, Simulation::Clock::duration allowed);

  bool isBusy_ = false;
  // While it is busy, the other thread alone uses these five.
  std::unique_ptr<PreviewGpu> gpu_;  ///< Null until an effect asks for it.
  Simulation simulation_;
  std::optional<Simulation> other_;
  bool isOtherSlower_ = false;
  std::shared_ptr<Frame> back_;

  std::shared_ptr<Frame> front_, spare_;
  Background background_;
};

}  // namespace motes::editor
