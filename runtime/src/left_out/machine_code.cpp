// Stands in for cpu/x86/ in a build that generates no code.
#include "cpu/machine_code.h"

namespace motes {

void generateMachineCode(std::span<Executable* const> /*programs*/, const Kernels& /*kernels*/) {}

}  // namespace motes
