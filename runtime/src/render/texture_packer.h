// Finding room for sheets in a shared page. Nothing that has been placed ever moves.
#pragma once

#include <optional>
#include <vector>

namespace motes::render {

class PagePacker {
 public:
  struct Rectangle {
    int x = 0, y = 0, width = 0, height = 0;
  };

  explicit PagePacker(int side) : side_(side) {}

  /// As high up as there is room, with its corner on multiples of `alignment`.
  std::optional<Rectangle> place(int width, int height, int alignment);
  /// Frees the rectangle that has this corner.
  void remove(int x, int y);

 private:
  int side_;
  std::vector<Rectangle> placed_;
};

}  // namespace motes::render
