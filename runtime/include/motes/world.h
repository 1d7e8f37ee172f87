// Playing effects.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "motes/effect.h"
#include "motes/handle.h"
#include "motes/host.h"
#include "motes/result.h"
#include "motes/supplied.h"
#include "motes/types.h"

namespace motes {

struct Camera;
class Device;
class DrawList;
struct WorldState;

enum class UpAxis {
  Y,
  Z,
  NegativeY,  ///< As on a screen: X is to the right, Y down and Z away from the viewer. See motes/screen.h.
};

struct WorldOptions {
  /// How many threads may work at once, the caller's included; 0 is one for each core, and the most is 256.
  int threads = 1;
  /// Runs the work when `threads` isn't 1. Empty: the world starts threads of its own.
  JobRunner jobs{};
  /// Where the world gets its memory. It must outlive the world, which makes one call at a time, from any thread
  /// that works for it. Null: the C++ heap.
  std::pmr::memory_resource* memory = nullptr;
  /// What `collide` modules hit that have the shape `world`, or `useWorld`. Empty: nothing, or their own shape.
  RayCaster rayCaster{};
  /// Effects are made with Y up. With another axis they are stood upright in the game's world.
  UpAxis up = UpAxis::Y;
  /// False runs the scalar kernels, which are slower and give the same bits.
  bool simd = true;
  /// Times each emitter's steps, for EmitterStats::seconds.
  bool profile = false;
  /// Runs what asks for Backend::Gpu: see gl::Compute. It must outlive the world, and its context must be current
  /// for each call into the world. Null: everything plays on the CPU.
  Device* device = nullptr;
  /// Puts off the steps of an instance that no extraction can see. It catches up, with the same bits, before it is
  /// drawn, changed or asked about.
  bool sleeping = true;
  /// How many of the game's units, such as pixels, one metre of an effect spans. It multiplies every instance's scale,
  /// so all that the world takes and gives is in those units. Unless it is positive and finite, plays are refused.
  float unitsPerMetre = 1;
  /// Finds the game's objects, for the instances that are attached to them. Empty: there are none.
  ObjectLocator locator{};
};

/// Limits that trade exactness for a steady frame. What they drop is reported by events and in the stats.
struct Budget {
  static constexpr std::size_t kUnlimited = SIZE_MAX;
  static constexpr std::size_t kByWork = 0;

  /// Past this many live particles, whole instances give way: the lowest `priority` first, then the oldest. An endless
  /// one is suspended until there is room, and any other is killed.
  std::size_t particles = kUnlimited;
  /// The most that the world takes from WorldOptions::memory. Near it births are dropped, and then plays are refused.
  std::size_t bytes = kUnlimited;
  /// How far one update catches up after a long frame. With kByWork, a cheap effect catches up exactly, and a costly
  /// one takes the steps of twelve frames and drops the rest. A number is the most steps for an instance whose catch-up
  /// can't be skipped, whatever they cost. With kUnlimited no time is dropped, and a prewarm is played at once.
  std::size_t stepsPerUpdate = kByWork;
  Quality quality = Quality::High;
};

struct PlayOptions {
  Vec3 position{};
  Quat rotation{};
  Vec3 scale{1, 1, 1};
  /// With none, the world derives one from its count of plays and the group's seed.
  std::optional<std::uint32_t> seed{};
  double timeScale = 1;
  /// Seconds already played at the start. With none, the file's. A costly one is spread over the first updates.
  std::optional<double> prewarm{};
  /// Instances of a group share its time scale and seed.
  std::uint8_t group = 0;
  /// Instances of a lower priority are the first to give way to Budget::particles.
  int priority = 0;
  /// Keeps the instance after it has finished, until it is killed: to restart it, seek it or spawn into it.
  bool keep = false;
  /// For all its emitters and grids. With none, each has the file's `backend`.
  std::optional<Backend> backend{};
  /// The game's own, such as an entity's id. It comes back in the instance's events and rays.
  std::uint64_t userData = 0;
  /// Starts with its spawners stopped, to `spawn` into or `resume` later. A `stop` just after `play` differs: it still
  /// lets the prewarm and the bursts at time 0 happen.
  bool stopped = false;
};

struct AttachOptions {
  /// What becomes of an instance when its parent is gone. It is then no longer attached.
  enum class Orphan { Stop, Kill, PlayOn };

  /// Where it is within its parent, in the game's units and axes.
  Transform offset{};
  /// Leaves the parent's rotation and scale out, as for a fire that stays upright on a rolling barrel.
  bool positionOnly = false;
  Orphan orphan = Orphan::Stop;
};

/// What an instance follows: another instance or, if `parent` is false, one of the game's objects.
struct Attachment {
  Handle parent{};
  ObjectId object{};
  AttachOptions options{};
};

struct SpawnOptions {
  /// The centre of the emitter's shape, in the world. With none, where the emitter is.
  std::optional<Vec3> position{};
  /// Added to each particle's own, in the world.
  Vec3 velocity{};
};

/// A solid in the world, which `collide` modules with the shape `instance` hit.
struct Collider {
  enum class Shape { Plane, Sphere, Box };

  Shape shape = Shape::Plane;
  Vec3 position{};
  Vec3 normal{0, 1, 0};  ///< Of a plane. It points out of the solid.
  float radius = 1;      ///< Of a sphere.
  Vec3 size{1, 1, 1};    ///< Of a box: whole side lengths.
  Quat rotation{};       ///< Of a box.
};

struct Event {
  enum class Type {
    Signal,          ///< An event in the effect that has a `signal` name.
    Finished,        ///< Nothing is alive and nothing more will be born. It comes once, and not after `kill`.
    OverBudget,      ///< The instance was killed to keep within Budget::particles.
    TimeDropped,     ///< The instance lost `seconds` to Budget::stepsPerUpdate.
    Suspended,       ///< The instance is endless, and waits unseen for room in Budget::particles.
    Resumed,         ///< It has room again, and plays on from where it was suspended.
    SignalsDropped,  ///< `count` of the instance's signals were past the limit for one update, or had no memory.
  };

  Type type = Type::Signal;
  Handle instance{};
  std::string_view signal{};              ///< Valid until the next update.
  Vec3 position{}, velocity{}, normal{};  ///< In the world.
  /// When it happened, on the instance's clock; for TimeDropped, how much was lost.
  double seconds = 0;
  std::uint64_t count = 0;     ///< For SignalsDropped.
  std::uint64_t userData = 0;  ///< The instance's, though it may have ended by now.

  // What raised a Signal: an emitter's particle, or a grid. The other index is -1, as both are for other types.
  int emitter = -1;            ///< In Effect::emitterNames.
  int grid = -1;               ///< In Effect::grids.
  std::string_view source{};   ///< The name of that emitter or grid. Valid until the next update.
  std::uint64_t particle = 0;  ///< Its Particle::id.
};

/// A particle after the last whole step: in the world, with its size and colour as drawn.
struct Particle {
  std::uint64_t id = 0;
  float age = 0, lifetime = 0;  ///< Seconds.
  Vec3 position{}, velocity{};
  float size = 0;  ///< Its whole width.
  Color color{};
};

struct EmitterStats {
  std::size_t alive = 0;
  std::uint64_t spawned = 0;    ///< It leaves out what a long frame skipped, and some of what sleep did.
  std::uint64_t dropped = 0;    ///< Births with no room, in `capacity` or in memory.
  std::uint64_t nonFinite = 0;  ///< Particles that died because their state stopped being finite.
  std::size_t bytes = 0;        ///< Its particles and trails.
  double seconds = 0;           ///< Of processor time in the last update. It needs WorldOptions::profile.
  /// Where it runs. On the GPU the counts are a few frames old, and `bytes` is what it reserves there.
  Backend backend = Backend::Cpu;
};

struct WorldStats {
  std::size_t instances = 0;
  std::size_t particles = 0;
  std::size_t poolBytes = 0;           ///< What the particle pool holds.
  std::size_t usedBytes = 0;           ///< The part of that in use.
  std::uint64_t birthsOverBudget = 0;  ///< Births ever dropped for Budget::bytes, or for want of the game's memory.
  std::size_t bytes = 0;  ///< All that Budget::bytes counts: the pool, instances, cells, events and scratch.
  /// How often something other than a particle had no memory, so that a call was refused or a step left work out.
  std::uint64_t failedAllocations = 0;
  std::size_t sleeping = 0;  ///< How many of the instances are asleep: see WorldOptions::sleeping.
};

/// What World::restoreWhatFits has done.
struct Restored {
  std::size_t instances = 0;
  std::vector<Diagnostic> losses;  ///< A warning for each part of the snapshot that was left out.
};

/// Owns everything that changes. One thread at a time may call into a world.
///
/// A function that returns bool gives false, and changes nothing, for a stale handle or a refused argument: an
/// unknown name, a negative time, a number that is not finite, a scale over 1e6, a position over 1e15 or a time scale
/// over 1e9. No member function throws: one that runs out of memory gives false, an error or an empty result.
class World {
 public:
  explicit World(const WorldOptions& options = {});
  ~World();
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;

  /// Starts an instance, which frees itself when it has finished. Parameters set before the next update apply
  /// from its first particle. The handle is false for a refused option, or if there is no memory for it.
  Handle play(const Effect& effect, const PlayOptions& options = {});
  /// Advances every instance by the frame's length. Call it once a frame.
  bool update(double seconds);
  /// What happened in the last update, by instance and then by time. Valid until the next one.
  [[nodiscard]] std::span<const Event> events() const;
  /// Gives, and forgets, a warning for each part that asked for the GPU and plays on the CPU, and an error for each
  /// `play` that the GPU refused, as for want of memory.
  [[nodiscard]] std::vector<Diagnostic> takeDiagnostics();
  /// Waits for the GPU, so that counts are exact, and bounds and lights are those last asked for. It is for tools and
  /// tests: a game lets them arrive a few frames late.
  void synchronize();
  /// Fills a list with what one camera sees now. The list owns its data, so another thread may draw it during
  /// the next update. Call it once for each view. If memory runs out it gives false, and the list is empty.
  bool extract(const Camera& camera, DrawList& list);
  /// The same for only some instances, so that a game can draw each among its own sprites. Stale handles are left out.
  bool extract(const Camera& camera, DrawList& list, std::span<const Handle> instances);
  bool extract(const Camera& camera, DrawList& list, Handle instance) { return extract(camera, list, {&instance, 1}); }

  /// The instance travels there during the next update, and emits along the way.
  bool move(Handle instance, const Transform& transform);
  /// The instance is there at once, and so are its colliders and the solids that its parameters move.
  bool teleport(Handle instance, const Transform& transform);
  /// Makes the instance follow another's transform, and nothing else of it. It is there at once, and then moves and
  /// teleports as its parent does, while its own `move` and `teleport` are refused. A cycle is refused.
  bool attach(Handle instance, Handle parent, const AttachOptions& options = {});
  /// Likewise for an object that WorldOptions::locator finds. In each update the instance travels to where that now is,
  /// so attach it again when the object jumps.
  bool attach(Handle instance, ObjectId object, const AttachOptions& options = {});
  /// Leaves it where it is. False if it wasn't attached.
  bool detach(Handle instance);
  bool setUserData(Handle instance, std::uint64_t userData);
  bool setPaused(Handle instance, bool paused);
  bool setTimeScale(Handle instance, double scale);  ///< 1 is normal speed.
  /// Stops the spawners. The living particles finish, and then the instance does.
  bool stop(Handle instance);
  /// Starts stopped spawners again, where the instance is at the next update.
  bool resume(Handle instance);
  /// Removes every particle and starts from the beginning, with a new seed if one is given.
  bool restart(Handle instance, std::optional<std::uint32_t> seed = {});
  /// Removes the instance and its particles at once.
  bool kill(Handle instance);
  /// Goes to a time, forward or back, as if the instance had played to it where it now is. It raises no signals,
  /// and takes as long as it must: a seek to 0 finishes a prewarm.
  bool seek(Handle instance, double seconds);
  /// A value of the wrong type is refused, and one beyond the parameter's limits is clamped.
  /// A point takes a Vec3 in the world, and travels there during the next update.
  bool setParameter(Handle instance, ParameterId parameter, const ParameterValue& value);
  bool setParameter(Handle instance, std::string_view name, const ParameterValue& value);
  /// Gives birth to particles now. They are drawn at once, and counted from the next whole step. A suspended
  /// instance refuses them.
  bool spawn(Handle instance, int emitter, std::uint32_t count, const SpawnOptions& options = {});
  /// A muted emitter is not drawn. It goes on playing, so its events still fire.
  bool setMuted(Handle instance, int emitter, bool muted);
  /// Replaces the instance's colliders. In a list as long as the last, each travels during the next update from where
  /// the one at its index was, and hits the particles in its way. After a `teleport` they are there at once.
  bool setColliders(Handle instance, std::span<const Collider> colliders);

  /// Gives the effect's `supplied` shapes of that name something to emit from, in place of their stand-in. It is
  /// copied, and is the pose at the end of the next update. Snapshots leave it out: see docs/supplied.md.
  bool setMesh(Handle instance, std::string_view name, const SuppliedMesh& mesh);
  bool setPoints(Handle instance, std::string_view name, const SuppliedPoints& points);
  /// Likewise for its `heightField` and `distanceField` solids. A field is there at once.
  bool setHeightField(Handle instance, std::string_view name, const HeightField& field);
  bool setDistanceField(Handle instance, std::string_view name, const DistanceField& field);
  /// One copy for every instance that has none of its own, those played later included.
  bool setHeightField(std::string_view name, const HeightField& field);
  bool setDistanceField(std::string_view name, const DistanceField& field);
  /// Frees what was supplied under that name. False if nothing was.
  bool clearSupplied(Handle instance, std::string_view name);
  bool clearSupplied(std::string_view name);

  /// Sets cells of a grid now. A seek backwards or a restart forgets them; a snapshot keeps them.
  bool paint(Handle instance, int grid, CellMaterial material, const Brush& brush);
  /// Empties cells, stone included.
  bool erase(Handle instance, int grid, const Brush& brush);
  /// Replaces the vector's contents with a box of cells, corners included: along x, then y, then z. False unless the
  /// box is within the grid, with `from` its lowest corner.
  bool readCells(Handle instance, int grid, CellIndex from, CellIndex to, std::vector<CellMaterial>& cells);
  /// Replaces the vector's contents with how many cells each of GridInfo::materials has. It reads every cell.
  bool countCells(Handle instance, int grid, std::vector<std::size_t>& counts);
  /// None outside the grid.
  [[nodiscard]] std::optional<CellMaterial> cell(Handle instance, int grid, CellIndex index);
  /// The cell at a position in the world; none outside the grid. A 2D grid reaches any distance along its z.
  [[nodiscard]] std::optional<CellIndex> cellAt(Handle instance, int grid, Vec3 position) const;
  [[nodiscard]] GridStats gridStats(Handle instance, int grid) const;

  /// Multiplies the time scale of each instance of the group.
  bool setGroupTimeScale(std::uint8_t group, double scale);
  /// Later plays in the group that bring no seed derive theirs from this one and their count since.
  void setGroupSeed(std::uint8_t group, std::uint32_t seed);
  /// These two do as `stop` and `kill` to each instance of the group, and return how many it had.
  std::size_t stopGroup(std::uint8_t group);
  std::size_t killGroup(std::uint8_t group);
  /// Adds an offset to every position in the world, with no effect on the simulation.
  bool shiftOrigin(Vec3 offset);
  /// The positions from which emitters' `lod` distances are measured. With none, everything is at full detail.
  bool setViewers(std::span<const Vec3> positions);
  void setBudget(const Budget& budget);
  /// Makes the particle pool hold at least this much, so that playing needn't allocate it.
  void reserve(std::size_t bytes);
  /// Gives back the memory that the pool isn't using, and the scratch.
  void trim();
  /// Reads an effect's file again, and its instances go on under the new one with their particles, cells and the
  /// parameters that the game has set. If the file is bad, or there is no memory, the old effect plays on. Give the
  /// options that it was loaded with, and look its ids up again.
  Result<Effect> reload(const Effect& effect, const LoadOptions& options = {});
  /// The same with an effect that is already loaded, as on another thread. It returns how many instances went over.
  Result<std::size_t> replace(const Effect& effect, const Effect& successor);

  /// Replaces the vector's contents with the handle of each instance, or of each in one group, the oldest first.
  bool listInstances(std::vector<Handle>& instances, std::optional<std::uint8_t> group = {}) const;
  // What the game has set. These wake nothing, and give none, false, 0 or an empty effect for a stale handle.
  [[nodiscard]] Effect effect(Handle instance) const;
  /// The latest that it was given, or that its parent gave it, with any shift of origin since. The rotation has unit
  /// length.
  [[nodiscard]] std::optional<Transform> transform(Handle instance) const;
  /// As clamped, or the file's default. A point has the type Point, and is in the world. None for an unknown parameter.
  [[nodiscard]] std::optional<ParameterValue> parameter(Handle instance, ParameterId parameter) const;
  [[nodiscard]] std::optional<ParameterValue> parameter(Handle instance, std::string_view name) const;
  [[nodiscard]] bool isPaused(Handle instance) const;
  [[nodiscard]] bool isStopped(Handle instance) const;
  /// Its own, without its group's or its file's.
  [[nodiscard]] double timeScale(Handle instance) const;
  [[nodiscard]] std::optional<std::uint8_t> group(Handle instance) const;
  [[nodiscard]] std::uint64_t userData(Handle instance) const;
  /// None if it isn't attached.
  [[nodiscard]] std::optional<Attachment> attachment(Handle instance) const;

  /// False for a stale handle.
  [[nodiscard]] bool isAlive(Handle instance) const;
  /// Seconds played, the prewarm aside. The file's own timeScale doesn't multiply them.
  [[nodiscard]] double time(Handle instance) const;
  /// These three make sleeping instances catch up, so asking on every frame costs what playing them does.
  [[nodiscard]] std::size_t particleCount() const;
  [[nodiscard]] WorldStats stats() const;
  [[nodiscard]] EmitterStats stats(Handle instance, int emitter) const;
  /// Replaces the vector's contents with an emitter's particles, in no particular order.
  bool readParticles(Handle instance, int emitter, std::vector<Particle>& particles);
  /// A box round all that the instance draws now; none if it draws nothing.
  [[nodiscard]] std::optional<Bounds> bounds(Handle instance);
  /// A digest of the instance's particles, cells and clock: the same on every machine. 0 for a stale handle.
  [[nodiscard]] std::uint64_t hash(Handle instance);

  /// The whole state of an instance, as bytes that any later release and any machine can restore.
  [[nodiscard]] std::vector<std::byte> snapshot(Handle instance);
  /// Puts an instance of the same effect into that state. The effect may look different by now. A damaged snapshot, or
  /// one of an effect whose simulation has changed, is refused and changes nothing. The instance keeps its own user
  /// data and attachment.
  Result<Handle> restore(Handle instance, std::span<const std::byte> snapshot);
  /// The state of every instance, with their handles, user data and attachments, and the groups.
  [[nodiscard]] std::vector<std::byte> snapshot();
  /// Replaces all instances, and returns how many there now are. `effects` must hold each one that was playing.
  Result<std::size_t> restore(std::span<const std::byte> snapshot, std::span<const Effect> effects);
  /// For a saved game from before a patch. These take effects that have changed in any way, carrying state over by
  /// name as `reload` does, and leave out the instances of an effect that is missing.
  Result<Restored> restoreWhatFits(Handle instance, std::span<const std::byte> snapshot);
  Result<Restored> restoreWhatFits(std::span<const std::byte> snapshot, std::span<const Effect> effects);

 private:
  std::unique_ptr<WorldState> state_;
};

}  // namespace motes
