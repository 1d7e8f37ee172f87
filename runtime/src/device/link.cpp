#include "device/link.h"

namespace motes {

void DeleteDeviceLink::operator()(DeviceLink* link) const { delete link; }

}  // namespace motes
