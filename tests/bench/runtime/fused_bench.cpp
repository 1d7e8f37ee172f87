// The fountain as one hand-written loop over arrays: what a programmer would write for this effect alone.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <random>
#include <vector>

#include "fountain.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define WIDE_VECTORS __attribute__((target("avx2")))
#else
#define WIDE_VECTORS
#endif

namespace motes::bench {
namespace {

constexpr auto kSeconds = static_cast<float>(kFrame);

WIDE_VECTORS void fly(std::size_t count, float* __restrict x, float* __restrict y, float* __restrict z,
                      const float* __restrict vx, float* __restrict vy, const float* __restrict vz,
                      float* __restrict timeLeft, std::uint8_t* __restrict dead) {
  for (std::size_t i = 0; i < count; ++i) {
    x[i] += vx[i] * kSeconds;
    y[i] += (vy[i] - 4.9F * kSeconds) * kSeconds;
    z[i] += vz[i] * kSeconds;
    vy[i] -= 9.8F * kSeconds;
    timeLeft[i] -= kSeconds;
    dead[i] = timeLeft[i] <= 0 ? 1 : 0;
  }
}

/// The least that a renderer needs: a place, a size and a colour.
struct Quad {
  float x, y, z, size, red, green, blue, alpha;
};

WIDE_VECTORS void pack(std::size_t count, const float* __restrict x, const float* __restrict y,
                       const float* __restrict z, const float* __restrict timeLeft, const float* __restrict lifetime,
                       Quad* __restrict quads) {
  for (std::size_t i = 0; i < count; ++i) {
    const float left = timeLeft[i] / lifetime[i];
    quads[i] = {x[i], y[i], z[i], 0.1F * left, 1, 0.5F + 0.5F * left, left, left};
  }
}

class FusedFountain {
 public:
  explicit FusedFountain(std::size_t alive)
      : births_(static_cast<std::size_t>(static_cast<double>(alive) * kTurnover * kFrame)),
        dead_(2 * alive),
        quads_(2 * alive) {
    // Unequal lengths keep the arrays off one another's cache sets.
    for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i].resize(2 * alive + 144 * i);
  }

  void update() {
    auto& [x, y, z, vx, vy, vz, timeLeft, lifetime] = columns_;
    fly(count_, x.data(), y.data(), z.data(), vx.data(), vy.data(), vz.data(), timeLeft.data(), dead_.data());
    removeDead();
    std::uniform_real_distribution<float> share;
    for (const std::size_t end = count_ + births_; count_ < end; ++count_) {
      const float speed = 4 + 4 * share(random_), cosine = 1 - 0.0603F * share(random_),
                  angle = 6.2831853F * share(random_);
      const float level = speed * std::sqrt(1 - cosine * cosine);
      x[count_] = y[count_] = z[count_] = 0;
      vx[count_] = level * std::cos(angle);
      vy[count_] = speed * cosine;
      vz[count_] = level * std::sin(angle);
      timeLeft[count_] = lifetime[count_] = 1.5F + share(random_);
    }
  }

  void draw() {
    const auto& [x, y, z, vx, vy, vz, timeLeft, lifetime] = columns_;
    pack(count_, x.data(), y.data(), z.data(), timeLeft.data(), lifetime.data(), quads_.data());
    benchmark::DoNotOptimize(quads_.data());
  }

  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  void removeDead() {
    for (std::size_t end = (count_ + 7) / 8 * 8; end > 0; end -= 8) {
      std::uint64_t any = 0;
      std::memcpy(&any, &dead_[end - 8], sizeof(any));
      for (std::size_t i = end; any != 0 && i-- > end - 8;) {
        if (i >= count_ || dead_[i] == 0) continue;
        --count_;
        for (std::vector<float>& column : columns_) column[i] = column[count_];
      }
    }
  }

  std::size_t births_, count_ = 0;
  std::array<std::vector<float>, 8> columns_;
  std::vector<std::uint8_t> dead_;
  std::vector<Quad> quads_;
  std::minstd_rand random_;
};

void fused(benchmark::State& state, std::size_t particles, bool drawn) {
  FusedFountain fountain(particles);
  const auto frame = [&] {
    fountain.update();
    if (drawn) fountain.draw();
  };
  timeFrames(state, frame, [&] { return fountain.count(); });
}

BENCHMARK_CAPTURE(fused, scene, 100000, false)->Name("fused/update")->UseRealTime();
BENCHMARK_CAPTURE(fused, scene, 100000, true)->Name("fused/update and draw list")->UseRealTime();
BENCHMARK_CAPTURE(fused, scene, 1000000, true)->Name("fused/update and draw list, a million")->UseRealTime();

}  // namespace
}  // namespace motes::bench
