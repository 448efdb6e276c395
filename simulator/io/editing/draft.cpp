#include "io/editing/draft.hpp"

#include <algorithm>

#include "io/editing/tree_editor.hpp"

namespace simrob::host {

void EditHistory::add(Edit change, bool continues) {
    if (const std::optional<Edit> replaced = continues ? undo() : std::nullopt) {
        const auto* earlier = std::get_if<edit::PlaceRobot>(&*replaced);
        auto* later = std::get_if<edit::PlaceRobot>(&change);
        if (earlier != nullptr && later != nullptr) later->from = earlier->from;
    }
    undone_.clear();
    edits_.push_back(std::move(change));
    is_saved_.push_back(false);
}

std::optional<Edit> EditHistory::undo() {
    if (edits_.empty()) return std::nullopt;
    undone_.push_back(std::move(edits_.back()));
    edits_.pop_back();
    has_undone_saved_ = has_undone_saved_ || is_saved_.back();
    is_saved_.pop_back();
    return undone_.back();
}

std::optional<Edit> EditHistory::redo() {
    if (undone_.empty()) return std::nullopt;
    edits_.push_back(std::move(undone_.back()));
    is_saved_.push_back(false);
    undone_.pop_back();
    return edits_.back();
}

bool EditHistory::has_unsaved() const {
    return has_undone_saved_ || std::find(is_saved_.begin(), is_saved_.end(), false) != is_saved_.end();
}

void EditHistory::mark_all_saved() {
    is_saved_.assign(edits_.size(), true);
    has_undone_saved_ = false;
}

void EditHistory::mark_sensors_saved(const std::string& robot) {
    has_undone_saved_ = false;
    for (std::size_t i = 0; i < edits_.size(); ++i) {
        if (scope_of(edits_[i]) == EditScope::sensors && robot_of(edits_[i]) == robot) is_saved_[i] = true;
    }
}

Value ScenarioDraft::tree() const {
    return with_edits(file_->draw_tree(seed), history.edits(), *assets_);
}

std::string ScenarioDraft::scenario_text(const std::filesystem::path& file, const HasParam& has_param) const {
    return scenario_file_text(tree(), file, *assets_, has_param);
}

std::string ScenarioDraft::robot_text(const std::string& robot, const std::filesystem::path& file) const {
    const Value whole = tree();
    const Value* entry = find_robot(whole, robot);
    if (entry == nullptr) throw InputError({}, "there is no robot '" + robot + "' to save");
    return robot_file_text(*entry, file, *assets_);
}

}  // namespace simrob::host
