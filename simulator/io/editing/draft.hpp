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
    /// It grows with each edit, undo and redo.
    std::size_t revision() const { return revision_; }

    bool has_unsaved() const;
    void mark_all_saved();
    void mark_sensors_saved(const std::string& robot);
    /// The scenario's own file now holds all edits.
    void mark_in_source() { in_source_ = edits_.size(); }
    /// For when that file is read anew.
    void drop_those_in_source();

private:
    std::vector<Edit> edits_;
    std::vector<bool> is_saved_;  ///< as `edits_`
    std::vector<Edit> undone_;
    std::size_t revision_ = 0;
    bool has_undone_saved_ = false;
    std::size_t in_source_ = 0;  ///< of the first edits, counting on among those that were undone
};

class ScenarioDraft {
public:
    /// `assets` must outlive this, and its copies. With an `earlier` draft of the same source, whose files may have
    /// changed since, it goes on with that one's seed and edits. It throws InputError if an edit may now mean another
    /// object.
    ScenarioDraft(const Value& source, const Overrides& overrides, AssetCache& assets,
                  const ScenarioDraft* earlier = nullptr);

    std::uint64_t seed = 0;
    EditHistory history;
    /// Values that are left out, since their controllers do not declare them now. Saving makes edits of them.
    std::vector<edit::SetParam> unused_params;

    Scenario scenario() const { return read_drawn_scenario(tree(), seed, *assets_); }
    Plan plan() const { return read_plan(tree()); }

    // The texts to be saved as `file`.
    /// `fresh` is a cache that reads the files that the text builds on as they are now; null for the draft's own.
    std::string scenario_text(const std::filesystem::path& file, const HasParam& has_param, AssetCache* fresh = nullptr,
                              const KeepCopy& keep_copy = {}) const;
    std::string robot_text(const std::string& robot, const std::filesystem::path& file) const;

    /// Call when the scenario has been written to a file.
    void note_saved(FileText saved);
    /// The file that it was last saved to, or else the user's own YAML file that it was read from. Empty if there is
    /// none, or if something else has changed that file since: then saving to it could lose work.
    std::filesystem::path own_file() const;

private:
    Value tree() const;
    void check_edits_still_fit(const ScenarioDraft& earlier) const;
    /// Nothing unless the scenario is a bundled one or a YAML file.
    std::optional<FileText> source_text() const;
    RobotModels chosen_models(const Value& tree) const;

    AssetCache* assets_;
    Value source_;
    std::vector<Replacement> replaced_models_;
    std::shared_ptr<const ScenarioFile> file_;
    std::shared_ptr<const FileText> read_;      ///< the source before any edit, if it is a YAML file
    std::shared_ptr<const FileText> replaced_;  ///< what a save has since made of that file
    std::shared_ptr<const FileText> saved_;     ///< the last save
};

}  // namespace simrob::host
