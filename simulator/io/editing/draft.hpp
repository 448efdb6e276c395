// A scenario file, a seed, and the edits that the user has made on top of them.
#pragma once

#include "io/editing/edit.hpp"
#include "io/editing/file_text.hpp"
#include "io/scenario/scenario_file.hpp"

namespace simrob::host {

/// What the user has done, in steps that can be undone. It is cheap to copy, so a change can be tried on a copy.
class EditHistory {
public:
    /// One that `continues` takes the place of the last, as the stages of a drag do.
    void add(Edit change, bool continues);
    /// Each gives the edit that it took back or made again, if there was one.
    std::optional<Edit> undo();
    std::optional<Edit> redo();

    const std::vector<Edit>& edits() const { return edits_; }

    bool has_unsaved() const;
    void mark_all_saved();
    void mark_sensors_saved(const std::string& robot);

private:
    std::vector<Edit> edits_;
    std::vector<bool> is_saved_;  ///< as `edits_`
    std::vector<Edit> undone_;
    bool has_undone_saved_ = false;
};

class ScenarioDraft {
public:
    /// `assets` must outlive this, and its copies.
    ScenarioDraft(const Value& source, const Overrides& overrides, AssetCache& assets)
        : assets_(&assets), file_(std::make_shared<const ScenarioFile>(source, overrides, assets)) {}

    std::uint64_t seed = 0;
    EditHistory history;

    Scenario scenario() const { return read_drawn_scenario(tree(), seed, *assets_); }

    // The texts to be saved as `file`.
    std::string scenario_text(const std::filesystem::path& file, const HasParam& has_param) const;
    std::string robot_text(const std::string& robot, const std::filesystem::path& file) const;

private:
    Value tree() const;

    AssetCache* assets_;
    std::shared_ptr<const ScenarioFile> file_;
};

}  // namespace simrob::host
