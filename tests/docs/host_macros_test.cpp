// The public headers, after the macros that <windows.h> and Xlib leave in a game.
#include <gtest/gtest.h>

#include <array>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <memory_resource>
#include <numbers>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming)
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define None 0L
#define Always 2
#define Success 0
#define Status int
// NOLINTEND(readability-identifier-naming)

#include "motes/assets.h"
#include "motes/gl_compute.h"
#include "motes/module.h"
#include "motes/motes.h"
#include "motes/motes_c_gl.h"
#include "motes/motes_c_grid.h"
#include "motes/motes_c_material.h"
#include "motes/motes_c_module.h"
#include "motes/motes_c_supplied.h"
#include "motes/motes_c_triangles.h"
#include "motes/motes_c_watcher.h"
#include "motes/screen.h"
#include "motes/triangles.h"
#include "motes/watcher.h"

namespace {

TEST(Headers, WorkAmongAHostsMacros) {
  EXPECT_EQ((motes::max)(motes::vec({1, 2}), 3).width(), 2);
  EXPECT_EQ(motes_budget().bytes, motes::Budget::kUnlimited);
  EXPECT_STREQ(motes_version(), MOTES_VERSION);
  EXPECT_STREQ(MOTES_VERSION_STRING, MOTES_VERSION);
  static_assert(MOTES_VERSION_AT_LEAST(0, 2, 0) &&
                !MOTES_VERSION_AT_LEAST(MOTES_VERSION_MAJOR, MOTES_VERSION_MINOR + 1, 0));
}

}  // namespace
