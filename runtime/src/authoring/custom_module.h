// A designer's own modules, as the editor needs them to make one.
#pragma once

#include "model/custom_module.h"
