// What a renderer's declaration leaves for extraction.
#pragma once

#include "program/program.h"

namespace motes {

/// The same outputs twice over: for particles as they are stored, and for a moment before the next step.
struct DrawProgram {
  Program atStep, betweenSteps;
};

struct CompiledRenderer {
  DrawProgram program;
};

}  // namespace motes
