#include "apps/viewer/mind_marks.hpp"

namespace simrob::host::viewer {
namespace {

void sketch_arc(Sketch& sketch, const Pose& centre, double radius, double angle, const Ink& ink, double width) {
    constexpr int pieces = 40;
    const auto rim = [&](int piece) {
        return InkedPoint{
            centre.to_parent(radius * rotation_from(angle * (static_cast<double>(piece) / pieces - 0.5)).col(0)), ink};
    };
    for (int piece = 0; piece < pieces; ++piece) {
        sketch.line(rim(piece), rim(piece + 1), width);
    }
    if (angle > 2 * pi - 1e-6) return;
    sketch.line({centre.position, ink}, rim(0), width);
    sketch.line({centre.position, ink}, rim(pieces), width);
}

}  // namespace

Colour colour_of(const Awareness::Recollection& memory) {
    if (!memory.is_available) return unavailable_colour;
    return memory.is_in_sight ? seen_colour : remembered_colour;
}

void sketch_mind(Sketch& sketch, const Awareness& mind, const Person& person, const PersonState& now) {
    sketch_arc(sketch, {now.position, rotation_from(now.yaw)}, mind.sight, mind.field_of_view, {{1, 1, 1}, 0.7}, 1.5);
    sketch.label("Edge of the person's view", {1, 1, 1}, LegendEntry::Symbol::line);
    const Vec3 eye = now.position + Vec3(0, 0, 0.93 * person.height);
    for (const Awareness::Recollection& memory : mind.memories) {
        const Ink ink{colour_of(memory)};
        const char* state = memory.is_in_sight ? "Seen now" : "Remembered";
        sketch.label(memory.is_available ? state : "Believed to be closed or gone", ink.colour,
                     LegendEntry::Symbol::line);
        sketch_arc(sketch, {memory.position}, memory.is_place ? 0.9 : 0.5, 2 * pi, ink, 2.5);
        if (memory.is_in_sight) sketch.line({eye, {ink.colour, 0.8}}, {memory.position, {ink.colour, 0.8}}, 1.5);
    }
}

}  // namespace simrob::host::viewer
