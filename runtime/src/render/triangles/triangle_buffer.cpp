#include "render/triangles/triangle_buffer.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace motes::render {
namespace {

/// Unsigned numbers that fall as the floats rise.
std::uint64_t keyOf(float depth) {
  const auto bits = std::bit_cast<std::uint32_t>(depth + 0.F);
  return std::uint64_t{(bits >> 31U) != 0 ? bits : ~bits & 0x7fffffffU} << 32U;
}

}  // namespace

void TriangleBuffer::clear() {
  vertices_.clear();
  indices_.clear();
  batches_.clear();
  solids_.clear();
  order_.clear();
  drawnSolids_ = 0;
}

void TriangleBuffer::add(std::span<const Patch::Triangle> triangles, const Layers& layers) {
  const auto count = static_cast<std::uint32_t>(3 * triangles.size());
  for (std::uint32_t layer = 0; layer < layers.count; ++layer) {
    const TriangleBlend blend = layer == 0 ? layers.firstBlend : layers.laterBlend;
    const auto first = static_cast<std::uint32_t>(indices_.grow(count));
    if (batches_.empty() || batches_.back().blend != blend) batches_.push_back({blend, first, 0});
    batches_.back().indexCount += count;
    std::uint32_t* to = indices_.from(first);
    for (const Patch::Triangle& triangle : triangles) {
      for (const std::uint32_t index : triangle) *to++ = layers.first + layer * layers.stride + index;
    }
  }
}

void TriangleBuffer::addSolid(const Patch::Triangle& triangle, const Layers& layers, float depth, Rgba8 meanColor) {
  order_.push_back(keyOf(depth) | solids_.size());
  solids_.push_back({triangle, layers, meanColor});
}

void TriangleBuffer::sortSolids() {
  sortScratch_.resize(order_.size());
  for (unsigned shift = 32; shift < 64 && !order_.empty(); shift += 8) {
    std::array<std::uint32_t, 256> starts{};
    for (const std::uint64_t item : order_) ++starts[item >> shift & 255U];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const std::uint64_t item : order_) sortScratch_[starts[item >> shift & 255U]++] = item;
    order_.swap(sortScratch_);
  }
}

std::uint32_t TriangleBuffer::solidsBehind(float depth) const {
  return static_cast<std::uint32_t>(std::ranges::upper_bound(order_, keyOf(depth) | UINT32_MAX) - order_.begin());
}

void TriangleBuffer::drawSolids(std::uint32_t count, ScreenEstimate* screen) {
  for (; drawnSolids_ < std::min<std::size_t>(count, order_.size()); ++drawnSolids_) {
    const Solid& solid = solids_[order_[drawnSolids_] & UINT32_MAX];
    add({&solid.triangle, 1}, solid.layers);
    if (!screen) continue;
    const auto corner = [&](int i) {
      return std::bit_cast<glm::vec2>(vertices_[solid.layers.first + solid.triangle[i]].position);
    };
    const glm::vec2 a = corner(0), b = corner(1), c = corner(2);
    if (areaBetween(b - a, c - a) < 2 * screen->cell() * screen->cell()) {
      screen->addThinTriangle(a, b, c, colorOf(solid.meanColor));
    } else {
      screen->addTriangle(a, b, c, [&](float, float) { return colorOf(solid.meanColor); });
    }
  }
}

}  // namespace motes::render
