#include "apps/viewer/panels/mind_section.hpp"

#include <fmt/format.h>

#include <numeric>

#include "apps/viewer/mind_marks.hpp"
#include "apps/viewer/panels/widgets.hpp"
#include "apps/viewer/people_marks.hpp"

namespace simrob::host::viewer {
namespace {

ImVec4 as_panel_colour(const Colour& colour) {
    return {colour[0], colour[1], colour[2], 1};
}

void lay_out_emotions(const Intensities& intensities) {
    constexpr float faint = 0.05F;
    std::vector<std::size_t> order(intensities.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t i) { return intensities.at(i) < faint; });
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return intensities.at(i); });
    write_section("Feels");
    if (order.empty()) write("Nothing much.", muted_colour);
    for (const std::size_t i : order) {
        const auto emotion = static_cast<Emotion>(i);
        write_row(name_of(emotion), fmt::format("{:.0f}%", 100 * intensities.at(i)),
                  as_panel_colour(colour_of(emotion)));
    }
}

std::string account_of(const Awareness::Recollection& memory, double time) {
    constexpr std::array how{"known", "seen", "told", "read"};
    const char* lack = memory.is_place ? "shut, " : "gone, ";
    if (memory.is_in_sight) return memory.is_available ? "in sight" : "shut";
    return fmt::format("{}{}, {:.0f} s old", memory.is_available ? "" : lack,
                       how.at(static_cast<std::size_t>(memory.source)), std::max(time - memory.time, 0.0));
}

}  // namespace

void lay_out_mind(const Awareness& mind, double time) {
    lay_out_emotions(mind.emotions);
    for (const bool is_in_sight : {true, false}) {
        write_section(is_in_sight ? "Sees" : "Remembers");
        if (std::ranges::count(mind.memories, is_in_sight, &Awareness::Recollection::is_in_sight) == 0)
            write("Nothing of note.", muted_colour);
        for (const Awareness::Recollection& memory : mind.memories) {
            if (memory.is_in_sight == is_in_sight)
                write_row(memory.name, account_of(memory, time), as_panel_colour(colour_of(memory)));
        }
    }
}

void lay_out_evacuation(const Population& population, const EvacuationState& evacuation, double time) {
    write_section("Evacuation");
    if (!evacuation.began) return write("It has not begun.", muted_colour);
    write_row(evacuation.ended ? "took" : "so far",
              fmt::format("{:.1f} s", evacuation.ended.value_or(time) - *evacuation.began));
    write_row("still inside", std::to_string(evacuation.inside));
    if (evacuation.fallen > 0) write_row("fallen", std::to_string(evacuation.fallen), alarm_colour);
    for (const EvacuationState::Exit& exit : evacuation.exits) {
        const std::optional<double> flow = exit.flow();
        write_row(population.places[exit.place].name,
                  fmt::format("{} out{}", exit.people, flow ? fmt::format(", {:.2f}/s", *flow) : ""));
    }
}

}  // namespace simrob::host::viewer
