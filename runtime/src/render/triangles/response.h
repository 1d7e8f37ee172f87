// Making 8-bit blending of sRGB numbers look like the editor's blending of light.
//
// A particle that adds light L, and lets a share T of the light b behind it through, should turn the screen from
// shown(b) to shown(L + T·b). How that varies over its texture depends on how bright it is: in a crowd it follows the
// texture linearly, alone it follows sRGB's curve, and a very bright one has a flat core in a wide halo. So a picture
// is baked through some of a few such responses, and a particle is drawn as the sum of up to three, with the vertex
// colours that make its bright and its faint parts both come out right.
#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <span>

#include "render/transfer_curve.h"

namespace motes::render {

inline constexpr int kResponses = 5;

/// What fitting needs to know of a baked picture.
class PictureSummary {
 public:
  /// For one vertex: what its bright and its faint texels should add to the screen, and its alpha.
  struct Goal {
    glm::vec3 bright, faint;
    float alpha;
  };
  /// The responses that are drawn: the two ends and, if they aren't neighbours, one between them.
  struct Range {
    static constexpr int kMost = 3;

    [[nodiscard]] int count() const { return std::min(last - first + 1, kMost); }
    int operator[](int layer) const { return layer == 0 ? first : layer == 1 ? (first + last + 1) / 2 : last; }

    int first = kResponses - 1, last = 0;
  };

  /// The texels are linear and premultiplied. `hidesScene` is whether their alpha does.
  void summarise(std::span<const glm::vec4> texels, bool hidesScene);
  /// A texel as one of the responses shows it, from 0 to 1.
  [[nodiscard]] glm::vec3 respond(int response, glm::vec4 texel) const;

  /// `color` is linear and not premultiplied, and `screen` is what the screen shows behind it.
  [[nodiscard]] Goal goalOf(glm::vec4 color, float additive, glm::vec3 screen) const;
  /// Widens the range to the responses between which the goal lies.
  void include(const Goal& goal, Range& range) const;
  /// The one response that suits it best.
  [[nodiscard]] int nearest(const Goal& goal) const;
  /// The vertex colour for each of the range's responses.
  [[nodiscard]] std::array<glm::vec3, Range::kMost> weightsOf(const Goal& goal, Range range) const;

  [[nodiscard]] bool isEmpty() const { return isEmpty_; }

 private:
  /// The bright texels or the faint ones. Each channel has its own, since a fire's blue may lie in its soot.
  struct Part {
    std::array<glm::vec4, 3> means{};
    glm::vec3 area{};
    std::array<glm::vec3, kResponses> shown{};  ///< Those means, as each response shows them.
  };

  /// From 0 to kResponses - 1.
  [[nodiscard]] float positionOf(const Goal& goal, int channel) const;

  Part bright_, faint_;
  std::array<glm::vec3, kResponses> ratios_{};  ///< Of faint to bright.
  glm::vec3 overPeak_{};                        ///< One over the greatest light in each channel.
  glm::vec3 color_{};                           ///< The mean, not premultiplied.
  float hiding_ = 0;
  std::array<float, kResponses> overMost_{};
  bool isEmpty_ = true, isCrisp_ = false, glows_ = false;
};

}  // namespace motes::render
