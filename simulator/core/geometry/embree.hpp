// Embree 3 or 4, behind one set of calls. Only source files include this.
#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <cmath>
#include <memory>
#include <string>

namespace simrob::host::embree {

using ScenePointer = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

/// `instruction_set` is the widest that it may use, such as "sse2". If empty, the processor's widest.
RTCDevice device_for(const std::string& instruction_set);

/// Builds its tree, the same one every time. Throws SystemError if memory runs out.
void commit(RTCDevice device, RTCScene scene);

/// Embree divides by +1e-18 in place of any smaller component, but sorts a packet's rays by the sign that it had.
/// A tiny negative one thus turns the packet's frustum inside out, and all its rays miss. As 0, it has one sign.
inline float as_component(double component) {
    constexpr double least = 2e-18;
    return std::abs(component) < least ? 0.0F : static_cast<float>(component);
}

// A packet `is_coherent` if its rays will meet the same triangles.
#if RTC_VERSION_MAJOR >= 4

using Context = RTCRayQueryContext;

inline void initialise(Context& context) {
    rtcInitRayQueryContext(&context);
}

inline RTCIntersectArguments arguments_for(Context& context, bool is_coherent) {
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.context = &context;
    if (is_coherent) arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    return arguments;
}

inline void intersect(RTCScene scene, Context& context, RTCRayHit& query) {
    RTCIntersectArguments arguments = arguments_for(context, false);
    rtcIntersect1(scene, &query, &arguments);
}

inline void intersect(RTCScene scene, Context& context, const int* valid, RTCRayHit8& query, bool is_coherent) {
    RTCIntersectArguments arguments = arguments_for(context, is_coherent);
    rtcIntersect8(valid, scene, &query, &arguments);
}

inline void find_occluded(RTCScene scene, Context& context, const int* valid, RTCRay8& rays) {
    RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    arguments.context = &context;
    rtcOccluded8(valid, scene, &rays, &arguments);
}

#else

using Context = RTCIntersectContext;

inline void initialise(Context& context) {
    rtcInitIntersectContext(&context);
}

inline void intersect(RTCScene scene, Context& context, RTCRayHit& query) {
    rtcIntersect1(scene, &context, &query);
}

inline void intersect(RTCScene scene, Context& context, const int* valid, RTCRayHit8& query, bool is_coherent) {
    context.flags = is_coherent ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT : RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT;
    rtcIntersect8(valid, scene, &context, &query);
}

inline void find_occluded(RTCScene scene, Context& context, const int* valid, RTCRay8& rays) {
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT;
    rtcOccluded8(valid, scene, &context, &rays);
}

#endif

}  // namespace simrob::host::embree
