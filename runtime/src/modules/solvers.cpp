// The modules whose particles act on one another. Their behaviour is in solvers/, which a build may leave out.
#include "modules/builtin.h"
#include "modules/solvers/planners.h"

namespace motes {
namespace {

using namespace declare;

constexpr Category kInteractions{Family::Module, "Interactions"};

BlockDecl solver(SolverKind kind, std::string_view type, std::string_view help, std::vector<PropertyDecl> properties) {
  return kInteractions.block(type, help, std::move(properties),
                             ModuleBehaviour{.solver = kind, .planner = solvers::plannerOf(kind)});
}

PropertyDecl substeps(std::string_view help) { return integer("substeps", 8, help).limits(1, 64).slider(1, 16); }

BlockDecl nbody() {
  return solver(
      SolverKind::NBody, "nbody", "Particles pull one another by their mass, and push or pull by their charge.",
      {choice("method", {"tree", "direct", "mipmap"},
              "`tree` is within about 1%. `direct` is exact, for a few thousand particles. `mipmap` is a rough, cheap "
              "pull between clusters."),
       number("gravity", 1, "The pull of a mass of 1 at one metre.").unit("m/s²").slider(0, 2),
       number("electric", 0, "The push between two charges of 1 at one metre, on a mass of 1.")
           .unit("m/s²")
           .slider(0, 2),
       metres("softening", 0.05, "Forces stop growing within this distance, so that near misses don't fling.")
           .slider(0, 1),
       number("accuracy", 0.5, "From 0, the fastest, to 1, exact.").when("method", {"tree"}).fixed().limits(0, 1),
       integer("clusters", 256, "How many clusters stand in for all the particles.")
           .when("method", {"mipmap"})
           .limits(1, 65536)
           .slider(8, 1024)});
}

BlockDecl fluid() {
  return solver(
      SolverKind::Fluid, "fluid", "Particles cling to their neighbours and keep their distance, as a liquid does.",
      {number("distance", 0.1, "Where a pair comes to rest. Nothing is felt beyond 2.5 times this.")
           .unit("m")
           .limits(1e-4, 1e4)
           .slider(0.01, 1),
       number("strength", 1, "The greatest pull between two particles.").unit("m/s²").atLeast(0).slider(0, 20),
       number("cohesion", 1, "Multiplies the pull. More makes beads and strings, and 0 a spray.")
           .limits(0, 1e4)
           .slider(0, 4),
       number("repulsion", 1, "Multiplies the push. More keeps a deep pool from being squashed.")
           .limits(0, 1e4)
           .slider(0, 20),
       perSecond("viscosity", 0, "How fast a particle takes up its neighbours' velocity: 5 for water, 100 for lava.")
           .slider(0, 100),
       number("maxAcceleration", 200,
              "The most that all its neighbours do to a particle. Without it, 200 or 4 times the strength.")
           .optional()
           .unit("m/s²")
           .atLeast(0)
           .slider(10, 1000),
       integer("maxNeighbors", 32, "Only so many of the nearest act on a particle. Without it, all in range do.")
           .optional()
           .limits(1, 1024)
           .slider(12, 80),
       substeps("Parts of each step. Without it, from 2 to 16, as the strength and the distance need.").optional()});
}

BlockDecl contacts() {
  return solver(
      SolverKind::Contacts, "contacts",
      "Particles collide with one another, as balls as wide as their size, and heap up on colliders.",
      {number("bounce", 0.5, "The share of their closing speed that two keep.").limits(0, 1),
       number("friction", 0, "Brakes their sliding, in proportion to how hard they press. It steepens a heap.")
           .limits(0, 2)
           .slider(0, 1),
       substeps("Parts of each step. More hold up a deeper heap, and catch faster particles.")});
}

BlockDecl key() {
  return {.family = Family::Key,
          .help = "A shape that the particles form, and when.",
          .properties = {
              seconds("time", 1, "When they arrive, on the emitter's clock.").slider(0, 10).required(),
              nested("shape", Family::Shape, "sphere", "What they form. Its values are read as they set out for it."),
              vec3("position", {0, 0, 0}, "The shape's centre, within the effect.").unit("m"),
              angles("rotation", "Turns the shape: about X, then Y, then Z."),
              seconds("hold", 0, "How long they then stay.").slider(0, 5),
              seconds("approach", 1, "They set out only this long before. Without it, as soon as they are free.")
                  .optional()
                  .atLeast(0.01)
                  .slider(0.1, 5),
          }};
}

BlockDecl targets() {
  const Block first{.properties = {{"time", Value{Constant{{1}}}}}};
  return solver(SolverKind::Targets, "targets",
                "Particles form each key's shape at its time, by short paths. After the last they are free.",
                {list("keys", Family::Key, first, "The shapes and their times.").limits(1, 64),
                 number("freedom", 1, "The share of their other forces that they feel on the way.").limits(0, 1)});
}

BlockDecl chain() {
  const auto onPath = [](PropertyDecl property) { return property.when("tip", {"path"}); };
  return solver(
      SolverKind::Chain, "chain",
      "Links particles in their order of birth, for ropes, whips and tentacles. Formulas can then read `chain`, its "
      "number, and `along`, from 0 at the root to 1 at the tip.",
      {integer("count", 16, "Particles in each chain. Without it, all are in one.")
           .optional()
           .limits(2, 65536)
           .slider(2, 100),
       number("length", 0.1, "Of each link.").unit("m").limits(1e-4, 1e4).slider(0.01, 1),
       choice("links", {"fixed", "spring"}, "Whether links keep their length, or stretch."),
       number("stiffness", 2000, "The pull for each metre of stretch, on a mass of 1.")
           .when("links", {"spring"})
           .unit("1/s²")
           .atLeast(1e-3)
           .slider(10, 10000),
       perSecond("damping", 10, "How fast neighbours take up each other's velocity.").slider(0, 200),
       number("straighten", 0, "From 0, a limp rope, to 1, a springy stalk.").limits(0, 1),
       perSecond("grip", 0, "How fast it stops slipping sideways, so that a body follows its head.").slider(0, 100),
       number("taper", 0, "The share of its size that it loses by the tip.").limits(0, 1),
       flag("pinned", true, "Holds the first particle in place within the effect."),
       vec3("root", {0, 0, 0}, "Where, within the effect. Without it, where it was born.").optional().unit("m"),
       vec3("direction", {0, 1, 0},
            "The way it leaves the root, if its particles are born on one point or it straightens.")
           .slider(-1, 1),
       choice("tip", {"free", "goal", "path"},
              "Whether the last particle hangs, reaches for a goal or travels a path."),
       vec3("goal", {1, 1, 0}, "What the tip reaches for, within the effect.").when("tip", {"goal"}).unit("m"),
       onPath(points("points", {{1, 1, 0}, {0, 1, 1}, {-1, 1, 0}}, "What the path goes through.").limits(2, 1e6)),
       onPath(flag("closed", false, "Joins the last point to the first, so that it goes round and round.")),
       onPath(number("speed", 1, "Along the path.").unit("m/s").slider(0, 10)),
       onPath(number("start", 0, "The share of the path at which it begins.").limits(0, 1)),
       onPath(vec3("offset", {0, 0, 0}, "Added to the place on the path.").unit("m").slider(-2, 2)),
       number("response", 0.4, "About how long the tip takes to follow a change of goal.")
           .when("tip", {"goal", "path"})
           .unit("s")
           .limits(0.001, 1e4)
           .slider(0.05, 2),
       substeps("Parts of each step. More keep the snap of a fast or heavy chain.")});
}

}  // namespace

void declareSolvers(Catalog& catalog) {
  for (const auto declaration : {nbody, fluid, contacts, key, targets, chain}) catalog.add(declaration());
}

}  // namespace motes
