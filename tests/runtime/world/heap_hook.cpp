#include "heap_hook.h"

#include <cstdlib>
#include <new>

motes::test::Failures motes::test::heapFailures;

[[gnu::noinline]] void* operator new(std::size_t bytes) {
  if (void* memory = motes::test::heapFailures.takeTurn() ? nullptr : std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return std::malloc(bytes);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
