// What a strict driver needs and software GL forgives: valid shaders, barriers, and the host's state.
#include <filesystem>
#include <set>

#include "gl/compute/both.h"
#include "gl/compute/compute_api.h"
#include "gl/glslang.h"

namespace motes::test {
namespace {

namespace fs = std::filesystem;
using namespace gl;

/// Stands between the back end and the driver.
struct Spy {
  static inline const ComputeApi* real = nullptr;
  static inline std::set<std::string> shaders;
  /// The barrier bits that have not been given since the last dispatch.
  static inline Enum missing = 0;
  static inline int checks = 0;

  static void need(Enum bits, const char* call) {
    ++checks;
    EXPECT_EQ(missing & bits, 0U) << call << " follows a dispatch with no barrier";
  }

  static void shaderSource(Name shader, int count, const char* const* texts, const int* lengths) {
    shaders.insert(texts[0]);
    // The driver's own compiler has its turn in the other tests.
    const char* empty = emptyKernel();
    real->ShaderSource(shader, count, &empty, lengths);
  }

  static Proc collecting(const char* name) {
    return std::string_view(name) == "glShaderSource" ? reinterpret_cast<Proc>(shaderSource)
                                                      : stage::HeadlessContext::getProcAddress(name);
  }

  static Proc checking(const char* name) {
    constexpr Enum kDrawing =
        kCommandBarrierBit | kVertexAttribArrayBarrierBit | kTextureFetchBarrierBit | kPixelBufferBarrierBit;
    static const std::map<std::string_view, Proc> kSpies{
        {"glMemoryBarrier", reinterpret_cast<Proc>(+[](Enum bits) {
           missing &= ~bits;
           real->MemoryBarrier(bits);
         })},
        {"glDispatchCompute", reinterpret_cast<Proc>(+[](Name x, Name y, Name z) {
           need(kShaderStorageBarrierBit, "a dispatch");
           EXPECT_LE(std::max({x, y, z}), 65535U);
           missing = ~0U;
           real->DispatchCompute(x, y, z);
         })},
        {"glBufferSubData", reinterpret_cast<Proc>(+[](Enum target, Size first, Size size, const void* data) {
           need(kBufferUpdateBarrierBit, "a write");
           real->BufferSubData(target, first, size, data);
         })},
        {"glGetBufferSubData", reinterpret_cast<Proc>(+[](Enum target, Size first, Size size, void* data) {
           need(kBufferUpdateBarrierBit, "a read");
           real->GetBufferSubData(target, first, size, data);
         })},
        {"glMapBufferRange", reinterpret_cast<Proc>(+[](Enum target, Size first, Size size, Enum access) {
           need(kBufferUpdateBarrierBit, "a read");
           return real->MapBufferRange(target, first, size, access);
         })},
        {"glCopyBufferSubData", reinterpret_cast<Proc>(+[](Enum from, Enum to, Size first, Size place, Size size) {
           need(kBufferUpdateBarrierBit, "a copy");
           real->CopyBufferSubData(from, to, first, place, size);
         })},
        {"glDrawArraysIndirect", reinterpret_cast<Proc>(+[](Enum mode, const void* command) {
           need(kDrawing, "a draw");
           real->DrawArraysIndirect(mode, command);
         })},
        {"glDrawElementsIndirect", reinterpret_cast<Proc>(+[](Enum mode, Enum type, const void* command) {
           need(kDrawing, "a draw");
           real->DrawElementsIndirect(mode, type, command);
         })},
    };
    const auto spy = kSpies.find(name);
    return spy != kSpies.end() ? spy->second : stage::HeadlessContext::getProcAddress(name);
  }
};

const std::string kEveryRenderer = emitters({rate(300) + R"("capacity": 999,
    "initial": {"speed": 3, "spread": 180, "lifetime": 0.3, "size": 0.2},
    "modules": [{"type": "gravity"}, {"type": "collide", "shape": {"type": "instance"}}],
    "events": [{"on": "death", "signal": "gone"}],
    "renderers": [{"type": "sprite", "order": "oldestOnTop"}, {"type": "trail"}, {"type": "ribbon", "strands": 30},
                  {"type": "mesh", "facing": "camera"}, {"type": "light"}])"});

TEST_F(Gpu, EveryGeneratedShaderIsValidGlsl) {
  const ComputeApi real(context().getProcAddress);
  Spy::real = &real;
  Compute spied(Spy::collecting);
  spied.prepare(effectOf(kEveryRenderer), Backend::Gpu);
  spied.prepare(
      effectOf(emitters({burst(1) + R"("events": [{"on": "birth", "play": "b", "attach": true, "wait": true}])",
                         rate(9) + R"("space": "local")"})),
      Backend::Gpu);
  spied.prepare(*loadEffect("tests/runtime/golden/everything.json"), Backend::Gpu);
  spied.prepare(*loadEffect("tests/runtime/golden/sand.json"), Backend::Gpu);
  for (const auto& entry : fs::directory_iterator("effects")) {
    if (entry.path().extension() == ".json") spied.prepare(*loadEffect(entry.path().string()), Backend::Gpu);
  }
  EXPECT_GT(Spy::shaders.size(), 200U);

  ShaderFolder folder;
  int count = 0;
  for (std::string text : Spy::shaders) {
    // Every other one as a driver that fuses gets it, and some as one with no `precise` does.
    if (++count % 2 == 0) text.insert(text.find('\n') + 1, "#define FUSED\n");
    for (std::size_t at = 0; count % 4 == 1 && (at = text.find("_gpu_shader5)")) != std::string::npos;)
      text.replace(at, 4, "_no");
    folder.add(text, ".comp");
  }
  folder.validate();
}

TEST_F(Gpu, ADriverWithOnlyTheLeastThatEsPromisesIsNamedAndNotUsed) {
  Compute lesser([](const char* name) {
    if (std::string_view(name) != "glGetIntegerv") return stage::HeadlessContext::getProcAddress(name);
    return reinterpret_cast<Proc>(+[](Enum what, int* values) {
      api().GetIntegerv(what, values);
      if (what == kMaxComputeShaderStorageBlocks) *values = 4;
      if (what == kMaxComputeWorkGroupInvocations) *values = 128;
    });
  });
  EXPECT_FALSE(lesser);
  EXPECT_THAT(lesser.prepare(effectOf(kEveryRenderer), Backend::Gpu).at(0).cause,
              testing::HasSubstr("need 8 storage buffers and groups of 256 threads, and the driver has 4 and 128"));
}

TEST_F(Gpu, PlacesEveryBarrierAndLeavesTheHostsStateAlone) {
  const ComputeApi real(context().getProcAddress);
  Spy::real = &real;
  const auto state = [&] {
    std::vector<std::int64_t> values;
    for (const Enum name : {kCurrentProgram, kShaderStorageBufferBinding, kUniformBufferBinding, kCopyReadBuffer,
                            kCopyWriteBuffer, kDrawIndirectBufferBinding})
      values.push_back(real.integer(name));
    for (const Enum name : {kShaderStorageBufferBinding, kShaderStorageBufferStart, kShaderStorageBufferSize,
                            kUniformBufferBinding, kUniformBufferSize}) {
      for (Name index = 0; index < 8; ++index) real.GetInteger64i_v(name, index, &values.emplace_back());
    }
    return values;
  };
  Name buffer = 0;
  real.GenBuffers(1, &buffer);
  for (const Enum target : {kCopyReadBuffer, kCopyWriteBuffer, kDrawIndirectBuffer}) real.BindBuffer(target, buffer);
  real.BufferData(kCopyReadBuffer, 1024, nullptr, kStaticDraw);
  real.BindBufferRange(kShaderStorageBuffer, 5, buffer, 256, 64);
  real.BindBufferBase(kUniformBuffer, 1, buffer);
  const std::vector<std::int64_t> before = state();

  {
    const Compute spied(Spy::checking);
    Renderer spiedRenderer(Spy::checking);
    Played played(effectOf(kEveryRenderer), {.device = spied.device()}, {.backend = Backend::Gpu});
    Played cpu(played.effect);
    for (int frame = 0; frame < 4; ++frame) {
      played.run(0.101, 30).world.synchronize();
      cpu.run(0.101, 30);
      ASSERT_TRUE(played.world.restore(played.handle, played.world.snapshot(played.handle)));
      std::ignore = played.world.bounds(played.handle);
      played.world.synchronize();
      clear();
      const Shot got = read(spiedRenderer.draw(played.world, camera, options));
      EXPECT_EQ(got.stats.drawCalls, 2U);
      EXPECT_LE(got.differences(shoot(cpu.world)), 8);
      EXPECT_EQ(state(), before);
    }
  }
  EXPECT_GT(Spy::checks, 200);
  EXPECT_EQ(real.GetError(), 0U);
  real.DeleteBuffers(1, &buffer);
}

}  // namespace
}  // namespace motes::test
