#include "c_api/bridge.h"
#include "motes/gl_compute.h"
#include "motes/motes_c_gl.h"

using namespace motes;
using namespace motes::c_api;

struct MotesGlCompute {
  gl::Compute compute;
};

MotesGlComputeOptions motes_gl_compute_options() { return {.bytes = gl::ComputeOptions{}.bytes}; }

MotesGlCompute* motes_gl_compute_create(MotesGlLoader loader, const MotesGlComputeOptions* options) {
  const MotesGlComputeOptions given = options ? *options : motes_gl_compute_options();
  return loader ? guarded([&] { return new MotesGlCompute{gl::Compute(loader, {.bytes = given.bytes})}; }) : nullptr;
}

void motes_gl_compute_free(MotesGlCompute* compute) { delete compute; }

bool motes_gl_compute_is_available(const MotesGlCompute* compute) { return compute && compute->compute; }

MotesDevice* motes_gl_compute_device(const MotesGlCompute* compute) {
  return compute ? reinterpret_cast<MotesDevice*>(compute->compute.device()) : nullptr;
}

bool motes_gl_compute_prepare(MotesGlCompute* compute, const MotesEffect* effect, int32_t backend, MotesError** error) {
  clear(error);
  const auto prepare = [&] { return hasNoError(compute->compute.prepare(effect->effect, backendOf(backend)), error); };
  return isUpTo(backend, MOTES_BACKEND_GPU) && guarded(prepare, compute, effect);
}

MotesGlComputeStats motes_gl_compute_stats(const MotesGlCompute* compute) {
  const gl::ComputeStats stats = guarded([&] { return compute->compute.stats(); }, compute);
  return {.shaders_compiled = stats.shadersCompiled,
          .dispatches = stats.dispatches,
          .waits = stats.waits,
          .bytes = stats.bytes};
}
