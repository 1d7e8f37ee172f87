// Simulating on the GPU, with the compute shaders of OpenGL 4.3 or ES 3.1. Link Motes::gl. docs/gpu.md is the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "motes/gl.h"
#include "motes/world.h"

namespace motes::gl {

struct ComputeOptions {
  /// The most GPU memory that it takes. Past this, or past what the driver has, a `play` is refused.
  std::size_t bytes = SIZE_MAX;
};

struct ComputeStats {
  std::size_t bytes = 0;              ///< GPU memory that it holds now.
  std::uint64_t shadersCompiled = 0;  ///< These three count from its start.
  std::uint64_t dispatches = 0;
  std::uint64_t waits = 0;  ///< For the GPU, by a read-back, a long seek or World::synchronize.
};

/// The GPU back end of any number of worlds, which it must outlive. Make, use and destroy it and them with its context
/// current. Each call puts back the OpenGL state that it touched.
///
/// A Renderer draws their lists in that context, or in one that shares its objects.
class Compute {
 public:
  explicit Compute(const GetProcAddress& getProcAddress, const ComputeOptions& options = {});
  ~Compute();
  Compute(Compute&&) noexcept;
  Compute& operator=(Compute&&) noexcept;

  /// False if the context has no compute shaders. Its worlds then play everything on the CPU, with warnings.
  explicit operator bool() const;
  /// For WorldOptions::device. It stays the same when the Compute is moved.
  [[nodiscard]] Device* device() const;

  /// Compiles an effect's shaders now, which its first `play` otherwise does, and keeps them while the effect lives.
  /// Gives the warnings and errors that playing it with that PlayOptions::backend would, but for a lack of memory.
  std::vector<Diagnostic> prepare(const Effect& effect, std::optional<Backend> backend = {});

  [[nodiscard]] ComputeStats stats() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace motes::gl
