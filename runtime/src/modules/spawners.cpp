#include "model/block_view.h"
#include "modules/builtin.h"

namespace motes {

using namespace declare;

void declareSpawners(Catalog& catalog) {
  catalog.add({.family = Family::Spawner,
               .type = "rate",
               .category = "Spawners",
               .help = "A steady stream, evenly spaced in time.",
               .properties = {number("rate", 10, "Particles a second.").unit("1/s").atLeast(0).slider(0, 500)}});
  catalog.add({.family = Family::Spawner,
               .type = "burst",
               .category = "Spawners",
               .help = "Many particles at one moment, once or repeated.",
               .properties = {
                   number("count", 10, "Particles in each burst.").whole().atLeast(0).slider(0, 500),
                   number("time", 0, "When the first burst comes.").fixed().unit("s").limits(0, 1e6).slider(0, 5),
                   integer("cycles", 1, "How many bursts; 0 is endless.").atLeast(0).slider(0, 20),
                   number("interval", 0, "The time between bursts.").fixed().unit("s").limits(0, 1e6).slider(0, 2)}});
}

}  // namespace motes
