// JSON, numbers, encodings and diagnostics, so that tools read and word things as the runtime does.
#pragma once

#include "model/diagnostics.h"
#include "model/json.h"
#include "model/suggest.h"
#include "model/unicode.h"
