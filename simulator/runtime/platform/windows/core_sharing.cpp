// A wait for a quick worker only yields on Windows, so no core falls idle and none has to be shared.
#include "runtime/platform/core_sharing.hpp"

namespace simrob::host {

CoreSharing::CoreSharing() = default;

CoreSharing::Wait::Wait(CoreSharing& sharing, ProcessId worker) : sharing_(sharing), worker_(worker) {}

CoreSharing::Wait::~Wait() = default;

}  // namespace simrob::host
