// The sections of the World tab.
#pragma once

#include "apps/viewer/panels/widgets.hpp"
#include "apps/viewer/presenter.hpp"

namespace simrob::host::viewer {

/// Gathers what the rows of one frame ask for. It is carried out after them, since an edit voids what they show.
struct EditRequest {
    std::optional<Edit> change;
    bool is_over = false;

    void note(const Change& row, const std::function<Edit()>& make) {
        if (row.has_happened) change = make();
        is_over = is_over || row.is_over;
    }
    void note_once(std::optional<Edit> single) { *this = {std::move(single), true}; }
};

/// The numbers of what is picked or being drawn.
EditRequest lay_out_selection(Editor& editor, ViewModel& view_model);
EditRequest lay_out_task_section(Editor& editor, ViewModel& view_model);

}  // namespace simrob::host::viewer
