// Which of the births that a step asks for take place, and with what index.
#pragma once

#include <span>

#include "world/birth_run.h"

namespace motes {

/// What thins births out.
struct Detail {
  Quality quality = Quality::High;
  std::span<const Place> viewers{};
};

class Admission {
 public:
  explicit Admission(std::pmr::memory_resource* memory) : admitted_(memory), contested_(memory) {}

  /// Takes runs of one emitter of any instances. Where room is short the earliest births get it, whatever the order
  /// of the runs. The result is valid until the next call.
  std::span<const BirthRun> admit(const CompiledEmitter& emitter, std::span<BirthRun> runs, const Detail& detail,
                                  bool preview);

 private:
  void take(BirthRun& run, std::uint64_t count);
  void takeInOrder(std::span<BirthRun> runs, std::uint64_t room);

  std::pmr::vector<BirthRun> admitted_, contested_;
};

}  // namespace motes
