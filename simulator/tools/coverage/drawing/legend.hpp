// The key to a drawing's colours.
#pragma once

#include "tools/coverage/drawing/panel.hpp"

namespace simrob::host::coverage {

struct LegendEntry {
    std::string_view style;
    std::string meaning;
    bool is_line = false;
};

/// Adds it at the bottom, in as many lines of `width` as it needs.
inline void draw_legend(Panel& panel, const std::vector<LegendEntry>& entries, double width = panel_width) {
    constexpr double swatch = 16;
    double x = infinity;
    for (const auto& [style, meaning, is_line] : entries) {
        const double needed = swatch + 26 + 0.85 * letter_width * static_cast<double>(meaning.size());
        if (x + needed > width) {
            x = panel_margin;
            panel.height += line_height;
        }
        if (is_line) {
            panel.line({x, panel.height - 4}, {x + swatch, panel.height - 4}, style);
        } else {
            panel.box({x, panel.height - 10}, {swatch, 11}, style);
            panel.box({x, panel.height - 10}, {swatch, 11}, ink::rule);
        }
        panel.text({x + swatch + 5, panel.height}, meaning);
        x += needed;
    }
}

}  // namespace simrob::host::coverage
