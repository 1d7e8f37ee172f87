#include "gl/compute/both.h"

#include <tuple>

namespace motes::test {
namespace {

PlayOptions on(Backend backend, PlayOptions options) {
  options.backend = backend;
  return options;
}

bool isClose(const Particle& a, const Particle& b) {
  return distance(a.position, b.position) < 1e-3 && distance(a.velocity, b.velocity) < 1e-2 &&
         std::abs(a.age - b.age) + std::abs(a.size - b.size) + std::abs(a.color.a - b.color.a) < 1e-3 &&
         distance({a.color.r, a.color.g, a.color.b}, {b.color.r, b.color.g, b.color.b}) < 1e-3;
}

}  // namespace

gl::Compute& Gpu::compute() {
  static gl::Compute shared(context().getProcAddress);
  return shared;
}

Played Gpu::onGpu(const Effect& effect, const PlayOptions& options, WorldOptions world) {
  world.device = compute().device();
  return Played(effect, world, on(Backend::Gpu, options));
}

Gpu::Both::Both(const Effect& effect, const PlayOptions& options, const WorldOptions& world)
    : cpu(effect, world, on(Backend::Cpu, options)), gpu(onGpu(effect, options, world)) {}

testing::AssertionResult Gpu::Both::agree(double strays) {
  gpu.world.synchronize();
  for (const Diagnostic& problem : gpu.world.takeDiagnostics()) return testing::AssertionFailure() << problem.message();
  for (int emitter = 0; emitter < std::ssize(cpu.effect.emitterNames()); ++emitter) {
    const auto failure = [&] { return testing::AssertionFailure() << cpu.effect.emitterNames()[emitter] << ": "; };
    const auto counts = [&](const Played& played) {
      const EmitterStats stats = played.world.stats(played.handle, emitter);
      return std::tuple(stats.alive, stats.spawned, stats.dropped, stats.nonFinite);
    };
    if (gpu.world.stats(gpu.handle, emitter).backend != Backend::Gpu) return failure() << "not on the GPU";
    if (std::get<1>(counts(cpu)) == 0) return failure() << "nothing was born";
    if (counts(gpu) != counts(cpu))
      return failure() << testing::PrintToString(counts(gpu)) << ", not " << testing::PrintToString(counts(cpu));
    const std::vector<Particle> want = cpu.particles(emitter), got = gpu.particles(emitter);
    if (!std::ranges::equal(got, want, {}, &Particle::id, &Particle::id)) return failure() << "other ids";
    double apart = 0;
    for (std::size_t i = 0; i < want.size(); ++i) apart += isClose(got[i], want[i]) ? 0 : 1;
    if (apart > strays * static_cast<double>(want.size()))
      return failure() << apart << " of " << want.size() << " differ";
  }
  return testing::AssertionSuccess();
}

Shot Gpu::shootSettled(Played& played) {
  std::ignore = played.world.bounds(played.handle);
  played.world.synchronize();
  return shoot(played.world);
}

}  // namespace motes::test
