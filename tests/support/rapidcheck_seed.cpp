// RapidCheck would pick a new seed for each run. This makes runs repeat, unless the user has set RC_PARAMS.
#include <cstdlib>

namespace {

[[maybe_unused]] const int kStatus = setenv("RC_PARAMS", "seed=1 max_success=150 noshrink=1", /*replace=*/0);

}  // namespace
