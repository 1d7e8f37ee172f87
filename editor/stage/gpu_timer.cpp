#include "stage/gpu_timer.h"

#include "gl/authoring/gl.h"

namespace motes::stage {

struct GpuTimer::State {
  gl::ComputeApi api;
  gl::Name query = 0;
};

GpuTimer::GpuTimer(const gl::GetProcAddress& getProcAddress) : state_(new State{gl::ComputeApi(getProcAddress)}) {
  state_->api.GenQueries(1, &state_->query);
}

GpuTimer::~GpuTimer() { state_->api.DeleteQueries(1, &state_->query); }

double GpuTimer::nanosecondsOf(const std::function<void()>& work) {
  std::uint64_t nanoseconds = 0;
  state_->api.BeginQuery(gl::kTimeElapsed, state_->query);
  work();
  state_->api.EndQuery(gl::kTimeElapsed);
  state_->api.GetQueryObjectui64v(state_->query, gl::kQueryResult, &nanoseconds);
  return static_cast<double>(nanoseconds);
}

std::string GpuTimer::rendererName() const { return state_->api.GetString(gl::kRenderer); }

}  // namespace motes::stage
