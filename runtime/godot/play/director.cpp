#include "play/director.h"

#include <unordered_map>

#include "play/files.h"

namespace motes::godot {
namespace {

std::unique_ptr<Director> director;

constexpr const char* kWorldsMonitor = "motes/worlds";
constexpr const char* kDrawsMonitor = "motes/draw_calls";

}  // namespace

Director& Director::get() { return director ? *director : *(director = std::make_unique<Director>()); }
Director* Director::existing() { return director.get(); }
void Director::shutDown() { director.reset(); }

Director::~Director() {
  for (Player* player : players_) player->leave();
  for (const auto& [source, signal, callable] : connections_) {
    if (const Object object = Object::withId(source)) object.call("disconnect"_n, signal, callable);
  }
  if (root_ == InstanceId::None) return;
  for (const char* monitor : {kWorldsMonitor, kDrawsMonitor})
    Object::singleton("Performance"_n).call("remove_custom_monitor"_n, monitor);
}

void Director::connect(const Object& source, const char* signal,
                       std::function<void(std::span<const Variant>)> handler) {
  const Variant callable = Variant::callable([run = std::move(handler)](std::span<const Variant> arguments) {
    run(arguments);
    return Variant();
  });
  source.call("connect"_n, signal, callable);
  connections_.push_back({source.id(), Name(signal), callable});
}

void Director::join(const Object& tree) {
  const auto root = tree.call<Object>("get_root"_n);
  root_ = root.id();
  viewports_.addTree(root);
  connect(tree, "node_added", [this](auto arguments) { viewports_.add(Object(arguments[0])); });
  connect(tree, "process_frame", [this](auto) { startFrame(); });
  connect(server(), "frame_pre_draw", [this](auto) { draw(); });
  // This frame may have started already.
  if (!Object::singleton("Engine"_n).call<bool>("is_in_physics_frame"_n))
    pendingSeconds_ = root.call<double>("get_process_delta_time"_n);
  redrawTrigger_ = OwnedRid("canvas_item_create"_n);

  const Object performance = Object::singleton("Performance"_n);
  performance.call("add_custom_monitor"_n, kWorldsMonitor, Variant::callable([this](auto) -> Variant {
                     return std::ranges::count_if(stages_, [](const auto& stage) { return !stage.expired(); });
                   }));
  performance.call("add_custom_monitor"_n, kDrawsMonitor,
                   Variant::callable([this](auto) -> Variant { return graphics_ ? graphics_->drawCount() : 0; }));
}

void Director::add(Player& player, const Object& tree) {
  if (root_ == InstanceId::None) join(tree);
  players_.push_back(&player);
}

void Director::remove(Player& player) {
  std::erase(players_, &player);
  std::erase_if(queuedEvents_, [&](const QueuedEvent& queued) { return queued.player == &player; });
}

std::shared_ptr<Stage> Director::stageFor(const StageKey& key) {
  std::erase_if(stages_, [](const auto& stage) { return stage.expired(); });
  for (const std::weak_ptr<Stage>& each : stages_) {
    if (each.lock()->key() == key) return each.lock();
  }
  auto stage = std::make_shared<Stage>(key);
  stages_.push_back(stage);
  return stage;
}

Graphics& Director::graphics() {
  return graphics_ ? *graphics_ : *(graphics_ = std::make_unique<Graphics>(readGodotFile));
}

void Director::forgetAsset(const std::string& path) {
  if (graphics_) graphics_->assets().forget(path);
}

void Director::startFrame() {
  // The last frame wasn't drawn, as on a server or in a minimised window.
  if (pendingSeconds_) advance();
  pendingSeconds_ = Object::withId(root_).call<double>("get_process_delta_time"_n);
  while (!queuedEvents_.empty()) {
    QueuedEvent queued = std::move(queuedEvents_.front());
    queuedEvents_.pop_front();
    queued.event.signal = queued.signal;
    queued.player->handleEvent(queued.event);
  }
  // The editor, and a game in low-processor mode, draw only after something on the server has changed.
  if (std::ranges::any_of(players_, [](const Player* player) { return bool(player->instance()); }))
    redrawTrigger_.call("canvas_item_clear"_n);
}

void Director::advance() {
  std::vector<Player*> gone;
  for (Player* player : players_) {
    if (!player->prepare()) gone.push_back(player);
  }
  for (Player* player : gone) remove(*player);
  const std::optional<double> seconds = std::exchange(pendingSeconds_, std::nullopt);
  for (const std::weak_ptr<Stage>& each : stages_) {
    const std::shared_ptr<Stage> stage = each.lock();
    if (!stage || !seconds || !stage->world().update(*seconds) || stage->world().events().empty()) continue;
    std::unordered_map<Handle, Player*> owners;
    for (Player* player : players_) {
      if (player->stage() == stage.get()) owners[player->instance()] = player;
    }
    for (const Event& event : stage->world().events()) {
      if (const auto owner = owners.find(event.instance); owner != owners.end()) queueEvent(*owner->second, event);
    }
  }
}

void Director::draw() {
  advance();
  if (players_.empty() && !graphics_) return;
  if (!players_.empty()) viewports_.refresh();
  for (Player* player : players_) player->show(viewports_);
  for (const std::weak_ptr<Stage>& each : stages_) {
    if (const std::shared_ptr<Stage> stage = each.lock()) stage->paint(graphics(), viewports_);
  }
  graphics().endFrame();
}

}  // namespace motes::godot
