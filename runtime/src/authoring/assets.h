// Finding and reading the files that an effect names.
#pragma once

#include "assets/files.h"
#include "assets/paths.h"
#include "assets/vector_field.h"
