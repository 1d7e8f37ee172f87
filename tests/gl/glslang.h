// The reference compiler, which takes less than a driver does.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "gl/canvas.h"

namespace motes::test {

/// Files for glslangValidator, whose endings say their stages.
class ShaderFolder {
 public:
  ShaderFolder() {
    std::string pattern = testing::TempDir() + "motes-shaders-XXXXXX";
    if (!mkdtemp(pattern.data())) throw std::runtime_error("can't make " + pattern);
    folder_ = pattern;
  }
  ~ShaderFolder() {
    std::error_code ignored;
    if (!testing::Test::HasFailure()) std::filesystem::remove_all(folder_, ignored);
  }
  ShaderFolder(const ShaderFolder&) = delete;
  ShaderFolder& operator=(const ShaderFolder&) = delete;

  void add(const std::string& text, const std::string& ending) {
    std::ofstream(folder_ / (std::to_string(++count_) + ending)) << text;
  }

  /// Runs it on all of them, and gives what it printed. The test fails if it rejects any.
  std::string validate(const std::string& flags = "") const {
    const std::string log = (folder_ / "log").string();
    const std::string command = "glslangValidator " + flags + " '" + folder_.string() + "'/*.* > '" + log + "'";
    EXPECT_EQ(std::system(command.c_str()), 0) << "see " << log;
    return (std::ostringstream() << std::ifstream(log).rdbuf()).str();
  }

 private:
  std::filesystem::path folder_;
  int count_ = 0;
};

/// For a spy on glShaderSource to give the driver, where the real shader would only take time.
inline const char* emptyKernel() {
  return profileUnderTest() == stage::GlProfile::Es ? "#version 310 es\nlayout(local_size_x = 1) in;\nvoid main() {}"
                                                    : "#version 430 core\nlayout(local_size_x = 1) in;\nvoid main() {}";
}

}  // namespace motes::test
