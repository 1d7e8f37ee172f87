// shaders/compute/doubles.glsl against the CPU's doubles.
#include <cmath>
#include <fstream>
#include <random>
#include <sstream>

#include "base/ticks.h"
#include "gl/compute/both.h"
#include "gl/compute/context.h"
#include "gl/compute/kernel_text.h"

namespace motes::test {
namespace {

struct Birth {
  double first, spacing;
  std::uint64_t clock;
  std::uint32_t k;
  // The results. Whole numbers give their low words.
  float remaining, again, seconds;
  std::uint32_t ticks, quotient, rest, unused;
};

constexpr std::string_view kKernel = R"(
struct Birth { uvec2 first, spacing, clock; uint k; float remaining, again, seconds; uint ticks, quotient, rest, unused; };
layout(std430, binding = kScratchBinding) buffer Births { Birth births[]; };
void main() {
  FOR_EACH(i, ARGUMENT(0)) {
    Double remaining = excessOf(unpackDouble(births[i].first), times(unpackDouble(births[i].spacing), births[i].k));
    births[i].remaining = toFloat(remaining);
    births[i].again = toFloat(toDouble(toFloat(remaining)));
    births[i].ticks = lowWord(nearestWhole(times(remaining, kTicksPerSecond)));
    Whole clock = toWhole(births[i].clock);
    births[i].seconds = ratioOf(clock, kTicksPerSecond);
    births[i].quotient = lowWord(divide(clock, productOf(births[i].k | 1u, 3u)));
    births[i].rest = lowWord(clock);
  }
})";

std::vector<Birth> awkwardBirths() {
  std::mt19937_64 random(1);
  std::vector<Birth> births;
  for (int i = 0; i < 20000; ++i) {
    const auto k = static_cast<std::uint32_t>(random() >> 32U >> random() % 33);
    const double rate = i % 2 == 0 ? static_cast<double>(1 + random() % 1000) : std::exp2(random() % 3000 / 100.0);
    const double spacing = i % 50 == 0 ? 0 : 1 / (rate + k / 100.0);
    // A third end on the very last bits, where all but the rounding cancels.
    const double last = spacing * k, beyond = static_cast<double>(random() % 100000) / 6e5 - 0.01;
    const double first = i % 3 != 0 || last == 0 ? last + beyond : std::nextafter(last, i % 9 == 0 ? 0.0 : 1e9);
    births.push_back({.first = first, .spacing = spacing, .clock = random() >> (24 + random() % 40), .k = k});
  }
  return births;
}

TEST_F(Gpu, BirthsAreTimedAsWithDoublesBitForBit) {
  gl::Context device(context().getProcAddress, SIZE_MAX);
  const gl::ContextScope scope(&device);
  const std::string doubles = (std::ostringstream() << std::ifstream("shaders/compute/doubles.glsl").rdbuf()).str();
  const auto kernel = device.kernel(gl::KernelText().add(doubles).add(kKernel));
  ASSERT_EQ(kernel->error, "");
  std::vector<Birth> births = awkwardBirths();
  gl::Storage storage(device);
  ASSERT_TRUE(storage.reserve(std::span(births).size_bytes()));
  storage.write<Birth>(0, births);
  device.bind(gl::layout::kScratchBinding, storage);
  device.dispatchFor(*kernel, births.size(), {static_cast<std::uint32_t>(births.size())});
  storage.read<Birth>(0, births);
  const auto low = [](std::uint64_t whole) { return static_cast<std::uint32_t>(whole); };
  for (const Birth& birth : births) {
    const double remaining = std::max(birth.first - birth.spacing * birth.k, 0.0);
    ASSERT_EQ(birth.remaining, static_cast<float>(remaining));
    const std::uint64_t divisor = std::uint64_t{birth.k | 1U} * 3;
    ASSERT_EQ(birth.quotient, low(birth.clock / divisor));
    ASSERT_EQ(birth.rest, low(birth.clock % divisor));
    ASSERT_EQ(birth.again, birth.remaining);
    ASSERT_EQ(birth.ticks, low(static_cast<std::uint64_t>(std::floor(remaining * kTicksPerSecond + 0.5))));
    ASSERT_EQ(birth.seconds, static_cast<float>(toSeconds(static_cast<Ticks>(birth.clock))));
  }
}

}  // namespace
}  // namespace motes::test
