// Runs each frame for all the nodes: one update for each stage, the drawing, and then the signals.
#pragma once

#include <deque>

#include "play/stage.h"

namespace motes::godot {

/// What the director needs of a node.
class Player {
 public:
  virtual ~Player() = default;

  /// Brings its instance in line with the node. False if the node has left the tree, and is to be forgotten.
  virtual bool prepare() = 0;
  /// Adds itself to its stage's picture.
  virtual void show(const Viewports& viewports) = 0;
  /// It may run any script, which may free any node.
  virtual void handleEvent(const Event& event) = 0;
  /// Lets go of its instance and its stage.
  virtual void leave() = 0;

  [[nodiscard]] virtual const Stage* stage() const = 0;
  [[nodiscard]] virtual Handle instance() const = 0;
};

/// The update comes last in a frame, just before drawing, so that an effect doesn't trail what scripts and tweens have
/// moved. That is too late for a script to add nodes, so signals wait for the start of the next frame.
class Director {
 public:
  static Director& get();
  /// Null before the first `get`, and after `shutDown`.
  static Director* existing();
  static void shutDown();

  void add(Player& player, const Object& tree);
  void remove(Player& player);
  /// The player handles it at the start of the next frame.
  void queueEvent(Player& player, const Event& event) {
    queuedEvents_.push_back({&player, event, std::string(event.signal)});
  }
  std::shared_ptr<Stage> stageFor(const StageKey& key);
  Graphics& graphics();
  /// The file has changed.
  void forgetAsset(const std::string& path);

  Director() = default;
  ~Director();
  Director(const Director&) = delete;
  Director& operator=(const Director&) = delete;

 private:
  struct Connection {
    InstanceId source;
    Name signal;
    Variant callable;
  };
  struct QueuedEvent {
    Player* player;
    Event event;
    std::string signal;
  };

  void connect(const Object& source, const char* signal, std::function<void(std::span<const Variant>)> handler);
  void join(const Object& tree);
  void startFrame();
  void advance();
  void draw();

  std::unique_ptr<Graphics> graphics_;
  Viewports viewports_;
  std::vector<std::weak_ptr<Stage>> stages_;
  std::vector<Player*> players_;
  std::deque<QueuedEvent> queuedEvents_;
  std::vector<Connection> connections_;
  InstanceId root_{};
  OwnedRid redrawTrigger_;  ///< An empty canvas item. Touching it makes Godot draw a frame that it would skip.
  std::optional<double> pendingSeconds_;
};

}  // namespace motes::godot
