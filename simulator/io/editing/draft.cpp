#include "io/editing/draft.hpp"

#include <algorithm>
#include <utility>

#include "io/editing/text_patch.hpp"
#include "io/editing/tree_editor.hpp"
#include "io/files/text.hpp"
#include "io/scenario/document_kind.hpp"
#include "io/yaml/yaml.hpp"

namespace simrob::host {
namespace {

bool is_yaml_file(const std::filesystem::path& file) {
    const std::string extension = lower_case(file.extension().string());
    return extension == ".yaml" || extension == ".yml";
}

/// Whether it is of an object that is known by its place in the list, as "box 2" is.
bool depends_on_order(const Edit& change) {
    const auto is_numbered = [](const std::string& name) {
        const std::size_t last = name.find_last_not_of("0123456789");
        return last != std::string::npos && last + 1 < name.size() && name[last] == ' ';
    };
    if (const auto* copy = std::get_if<edit::CopyObject>(&change)) return is_numbered(copy->original);
    return std::visit(
        [&](const auto& kind) {
            if constexpr (requires { kind.object; }) {
                return is_numbered(kind.object);
            } else {
                return false;
            }
        },
        change);
}

Value objects_in(const Value& tree) {
    const Value* world = tree.find("world");
    const Value* objects = world != nullptr ? world->find("objects") : nullptr;
    return objects != nullptr ? *objects : Value();
}

}  // namespace

void EditHistory::add(Edit change, bool continues) {
    if (const std::optional<Edit> replaced = continues ? undo() : std::nullopt) {
        const auto* earlier = std::get_if<edit::PlaceRobot>(&*replaced);
        auto* later = std::get_if<edit::PlaceRobot>(&change);
        if (earlier != nullptr && later != nullptr) later->from = earlier->from;
    }
    undone_.clear();
    in_source_ = std::min(in_source_, edits_.size());
    ++revision_;
    edits_.push_back(std::move(change));
    is_saved_.push_back(false);
}

std::optional<Edit> EditHistory::undo() {
    if (edits_.empty()) return std::nullopt;
    ++revision_;
    undone_.push_back(std::move(edits_.back()));
    edits_.pop_back();
    has_undone_saved_ = has_undone_saved_ || is_saved_.back();
    is_saved_.pop_back();
    return undone_.back();
}

std::optional<Edit> EditHistory::redo() {
    if (undone_.empty()) return std::nullopt;
    ++revision_;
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

void EditHistory::drop_those_in_source() {
    const auto count = static_cast<std::ptrdiff_t>(std::min(std::exchange(in_source_, 0), edits_.size()));
    edits_.erase(edits_.begin(), edits_.begin() + count);
    is_saved_.erase(is_saved_.begin(), is_saved_.begin() + count);
    undone_.clear();
}

ScenarioDraft::ScenarioDraft(const Value& source, const Overrides& overrides, AssetCache& assets,
                             const ScenarioDraft* earlier)
    : assets_(&assets), source_(source), replaced_models_(overrides.robots) {
    if (source.is_scalar() && is_yaml_file(source.as_path())) {
        read_ = std::make_shared<const FileText>(
            FileText{source.as_path(), decode_text(assets.files().read(source.as_path(), source.location))});
    }
    if (earlier != nullptr) {
        seed = earlier->seed;
        history = earlier->history;
        unused_params = earlier->unused_params;
        if (earlier->saved_ != earlier->replaced_) saved_ = earlier->saved_;
    }
    // A file that holds a save of ours already has the edits in it. Going on from its first text lets them be undone.
    const bool was_replaced = earlier != nullptr && earlier->replaced_ && read_;
    if (was_replaced && read_->text == earlier->replaced_->text) {
        std::tie(read_, replaced_, saved_) = std::tie(earlier->read_, earlier->replaced_, earlier->saved_);
        file_ = std::make_shared<const ScenarioFile>(parse_yaml(read_->text, Location::in_file(read_->file)), overrides,
                                                     assets);
        return;
    }
    if (was_replaced) history.drop_those_in_source();
    file_ = std::make_shared<const ScenarioFile>(source, overrides, assets);
    if (earlier != nullptr) check_edits_still_fit(*earlier);
}

void ScenarioDraft::check_edits_still_fit(const ScenarioDraft& earlier) const {
    const auto risky = std::ranges::find_if(history.edits(), depends_on_order);
    if (risky == history.edits().end()) return;
    if (are_equivalent(objects_in(earlier.file_->draw_tree(seed)), objects_in(file_->draw_tree(seed)))) return;
    throw InputError(
        {}, "The objects in the file have changed, and the window has an edit of an object without a name (" +
                describe(*risky) + "). That edit could now change another object. Undo it, and save the file again");
}

Value ScenarioDraft::tree() const {
    std::vector<Edit> edits = history.edits();
    edits.insert(edits.end(), unused_params.begin(), unused_params.end());
    return with_edits(file_->draw_tree(seed), edits, *assets_);
}

std::optional<FileText> ScenarioDraft::source_text() const {
    if (!source_.is_scalar()) return std::nullopt;
    if (bundled_kind(source_, *assets_) == FileKind::scenario)
        return FileText{"extension.yaml", "version: 1\nextends: " + lower_case(source_.text) + "\n"};
    if (!read_ || parse_yaml(read_->text, Location::in_file(read_->file)).find("image") != nullptr)
        return std::nullopt;  // a ROS map
    return *read_;
}

RobotModels ScenarioDraft::chosen_models(const Value& tree) const {
    RobotModels models;
    const std::vector<Value>& robots = tree.find("robots")->children;
    for (const Replacement& chosen : replaced_models_) {
        if (robots.empty() || chosen.file.starts_with('{')) continue;
        models[chosen.robot.empty() ? robots.front().item_name() : chosen.robot] = Value::scalar(chosen.file, {});
    }
    for (const Edit& change : history.edits()) {
        if (const auto* set = std::get_if<edit::SetModel>(&change)) models[set->robot] = Value::scalar(set->model, {});
        if (const auto* remove = std::get_if<edit::RemoveRobot>(&change)) models.erase(remove->robot);
        if (const auto* copy = std::get_if<edit::CopyRobot>(&change);
            copy != nullptr && models.contains(copy->original))
            models[copy->robot] = models[copy->original];
    }
    return models;
}

std::string ScenarioDraft::scenario_text(const std::filesystem::path& file, const HasParam& has_param,
                                         AssetCache* fresh, const KeepCopy& keep_copy) const {
    EditedScenario edited{tree(), seed, source_text()};
    edited.models = chosen_models(edited.tree);
    return scenario_file_text(std::move(edited), file, fresh != nullptr ? *fresh : *assets_, has_param, keep_copy);
}

void ScenarioDraft::note_saved(FileText saved) {
    saved_ = std::make_shared<const FileText>(std::move(saved));
    for (edit::SetParam& removal : std::exchange(unused_params, {})) {
        history.add(std::move(removal), false);
    }
    history.mark_all_saved();
    std::error_code ignored;
    if (!read_ || !equivalent(read_->file, saved_->file, ignored)) return;
    replaced_ = saved_;
    history.mark_in_source();
}

std::filesystem::path ScenarioDraft::own_file() const {
    const std::shared_ptr<const FileText> own = saved_ ? saved_ : read_;
    if (!own || !assets_->files().exists(own->file)) return {};
    const auto is_within = [&](const std::filesystem::path& folder) {
        return lies_within(weakly_canonical(absolute(own->file)), weakly_canonical(folder));
    };
    const std::filesystem::path& worlds = assets_->bundle().worlds;
    if (!saved_ && (!source_text() || is_within(worlds) || is_within(worlds.parent_path()))) return {};
    return decode_text(assets_->files().read(own->file, {})) == own->text ? own->file : std::filesystem::path();
}

std::string ScenarioDraft::robot_text(const std::string& robot, const std::filesystem::path& file) const {
    const Value whole = tree();
    const Value* entry = find_robot(whole, robot);
    if (entry == nullptr) throw InputError({}, "there is no robot '" + robot + "' to save");
    return robot_file_text(*entry, file, *assets_);
}

}  // namespace simrob::host
