#include "tools/coverage/figures.hpp"

#include <algorithm>
#include <array>

#include "core/model/fields.hpp"

namespace simrob::host::coverage {
namespace {

double zone_area(const Coverage& coverage) {
    return coverage.grid.area_of(coverage.zone_cells);
}

double seen_area(const Coverage& coverage) {
    return coverage.grid.area_of(coverage.seen_cells);
}

double blind_area(const Coverage& coverage) {
    return coverage.grid.area_of(coverage.zone_cells - coverage.seen_cells);
}

double blind_share(const Coverage& coverage) {
    return blind_area(coverage) / zone_area(coverage);
}

double overlap_area(const Coverage& coverage) {
    return coverage.grid.area_of(coverage.overlap_cells);
}

double blind_angle(const Coverage& coverage) {
    double sum = 0;
    for (const Stretch& bearings : coverage.blind_bearings) {
        sum += bearings.length();
    }
    return sum;
}

double widest_blind_angle(const Coverage& coverage) {
    return coverage.blind_bearings.empty() ? 0
                                           : std::ranges::max(coverage.blind_bearings, {}, &Stretch::length).length();
}

double cross_talk_pairs(const Coverage& coverage) {
    return static_cast<double>(coverage.cross_talk().size());
}

constexpr auto named_figures = std::to_array<NamedFigure>({
    {"zone_area", "Zone", NamedFigure::Unit::area, zone_area},
    {"seen_area", "Seen area", NamedFigure::Unit::area, seen_area},
    {"blind_area", "Blind area", NamedFigure::Unit::area, blind_area},
    {"blind_share", "Blind share", NamedFigure::Unit::share, blind_share},
    {"overlap_area", "Overlap", NamedFigure::Unit::area, overlap_area},
    {"blind_angle", "Blind bearings", NamedFigure::Unit::angle, blind_angle},
    {"widest_blind_angle", "Widest blind gap", NamedFigure::Unit::angle, widest_blind_angle},
    {"cross_talk_pairs", "Cross-talk pairs", NamedFigure::Unit::count, cross_talk_pairs},
});

}  // namespace

std::span<const NamedFigure> all_figures() {
    return named_figures;
}

const NamedFigure& find_figure(const Value& name) {
    return find_kind(named_figures, name, "coverage figure");
}

}  // namespace simrob::host::coverage
