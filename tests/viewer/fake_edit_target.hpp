// A edit target that only notes what it is asked to do.
#pragma once

#include <stdexcept>

#include "apps/viewer/edit_target.hpp"
#include "io/editing/tree_editor.hpp"
#include "support/harness.hpp"

namespace simrob::host::viewer {

struct FakeEditTarget final : EditTarget {
    void apply(const Edit& change, bool continues) override {
        if (!refusal.empty()) throw std::runtime_error(refusal);
        if (continues) edits.pop_back();
        edits.push_back(change);
        follow_edits();
    }
    std::string undo() override {
        if (!edits.empty()) edits.pop_back();
        follow_edits();
        return {};
    }
    std::string redo() override { return {}; }
    void intervene(const Intervention& intervention) override { interventions.push_back(intervention); }
    void restart(Seed seed) override { restarts.push_back(seed); }
    void preview_start() override {}
    bool is_previewing() const override { return false; }
    void drive(std::size_t /*robot*/, const std::optional<Command>& given) override { command = given; }
    void finish(std::size_t /*robot*/) override {}
    void keep_demonstrations(bool /*keep*/) override {}
    std::string recording_file() const override { return {}; }
    const Plan& plan() override { return drawn; }
    FileContent content_of(const std::filesystem::path& /*file*/) override {
        if (!refusal.empty()) throw std::runtime_error(refusal);
        return FileContent::mesh;
    }
    std::vector<std::string> bundled_robots() const override { return {}; }
    std::vector<std::string> bundled_controllers() const override { return {}; }
    std::vector<std::string> sensor_presets() const override { return {}; }
    ControllerCard controller(std::size_t /*robot*/) const override { return {}; }
    const CoverageMap* coverage(std::size_t /*robot*/) override { return nullptr; }
    bool is_measuring() const override { return false; }
    void save_scenario(const std::filesystem::path& file) override {
        if (!refusal.empty()) throw std::runtime_error(refusal);
        saved.push_back(own = file);
    }
    bool has_robot(const std::string& /*name*/) const override { return !is_robot_gone; }
    void save_robot(const std::string& /*robot*/, const std::filesystem::path& file) override { saved.push_back(file); }
    bool has_unsaved_edits() const override { return !edits.empty() && saved.empty(); }
    std::filesystem::path own_file() const override { return own; }

    void follow_edits() { drawn = read_plan(with_edits(test::parse("robots: []"), edits, test::assets())); }

    Plan drawn;
    bool is_robot_gone = false;
    std::filesystem::path own;
    std::string refusal;
    std::vector<Edit> edits;
    std::vector<Intervention> interventions;
    std::vector<Seed> restarts;
    std::optional<Command> command;
    std::vector<std::string> saved;
};

}  // namespace simrob::host::viewer
