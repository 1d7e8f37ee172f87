// Copies of an instance's counter buffer on their way back from the GPU.
#pragma once

#include "device/device.h"
#include "gl/compute/context.h"
#include "gl/compute/effect_plan.h"

namespace motes::gl {

class ReadbackQueue {
 public:
  ReadbackQueue(Context& context, const EffectPlan& plan) : context_(context), plan_(plan) {}
  ~ReadbackQueue() { forget(); }
  ReadbackQueue(const ReadbackQueue&) = delete;
  ReadbackQueue& operator=(const ReadbackQueue&) = delete;

  /// The queue needs one to start with, and adds more as the GPU falls behind. False if there is no memory.
  bool addStagingBuffer();
  /// `marks` has a number for each emitter, and comes back with the report. If the GPU is very far behind, the
  /// copy is put off until `take` frees a staging buffer, and the counter buffer goes on gathering signals.
  void post(const Storage& counterBuffer, const Stamp& stamp, std::span<const std::uint64_t> marks);
  /// Fills `report` and `marks` from the oldest. False if none has arrived or, with `wait`, if there is none.
  bool take(bool wait, DeviceReport& report, std::vector<std::uint64_t>& marks);
  void forget();

 private:
  struct StagingBuffer {
    Storage copy;
    Sync fence = nullptr;
    Stamp stamp{};
    std::vector<std::uint64_t> marks{};
  };

  void open(const StagingBuffer& staging, DeviceReport& report);

  Context& context_;
  const EffectPlan& plan_;
  std::vector<StagingBuffer> stagingBuffers_;  ///< Those on their way, the oldest first, and then spare ones.
  std::size_t posted_ = 0;
  std::vector<std::uint32_t> words_;
  /// What `post` was last given, if it found no room.
  const Storage* owedCounters_ = nullptr;
  Stamp owedStamp_{};
  std::vector<std::uint64_t> owedMarks_;
};

/// From the counter buffer's first words, up to the bounds.
DeviceReport::Emitter tallyOf(std::span<const std::uint32_t> counterBuffer, std::size_t emitter);

}  // namespace motes::gl
