#include "core/geometry/embree.hpp"

#include <tbb/task_arena.h>

#include <map>
#include <mutex>

#include "core/model/errors.hpp"

namespace simrob::host::embree {
namespace {

/// Embree works on the threads of the arena that it is called in. One thread builds the same tree every time.
auto on_this_thread(const auto& work) {
    return tbb::task_arena(1).execute(work);
}

}  // namespace

/// It is never released, since a thread of the pool may end after Embree has.
RTCDevice device_for(const std::string& instruction_set) {
    static std::mutex mutex;
    static auto& devices = *new std::map<std::string, RTCDevice>;
    const std::lock_guard lock(mutex);
    RTCDevice& device = devices[instruction_set];
    // Not the option `threads`, which would limit oneTBB in the whole process.
    const std::string options = "set_affinity=0" + (instruction_set.empty() ? "" : ",max_isa=" + instruction_set);
    if (device == nullptr) device = on_this_thread([&] { return rtcNewDevice(options.c_str()); });
    if (device == nullptr) throw SystemError("Embree cannot start on this processor; it needs SSE2 or NEON");
    return device;
}

void commit(RTCDevice device, RTCScene scene) {
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    on_this_thread([&] { rtcCommitScene(scene); });
    if (rtcGetDeviceError(device) != RTC_ERROR_NONE)
        throw SystemError("Embree could not index the world; free some memory or simplify the meshes");
}

}  // namespace simrob::host::embree
