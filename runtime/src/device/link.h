// An instance's tie to the part of it that is on a device.
#pragma once

#include "world/instance.h"

namespace motes {

class DeviceLink {};

}  // namespace motes
