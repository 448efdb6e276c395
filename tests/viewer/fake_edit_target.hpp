// A edit target that only notes what it is asked to do.
#pragma once

#include <stdexcept>

#include "apps/viewer/edit_target.hpp"

namespace simrob::host::viewer {

struct FakeEditTarget final : EditTarget {
    void apply(const Edit& change, bool continues) override {
        if (!refusal.empty()) throw std::runtime_error(refusal);
        if (continues) edits.pop_back();
        edits.push_back(change);
    }
    std::string undo() override { return {}; }
    std::string redo() override { return {}; }
    void intervene(const Intervention& intervention) override { interventions.push_back(intervention); }
    void restart(Seed seed) override { restarts.push_back(seed); }
    bool is_previewing() const override { return false; }
    void drive(std::size_t /*robot*/, const std::optional<Command>& given) override { command = given; }
    void finish(std::size_t /*robot*/) override {}
    void keep_demonstrations(bool /*keep*/) override {}
    std::string recording_file() const override { return {}; }
    std::vector<std::string> bundled_controllers() const override { return {}; }
    std::vector<std::string> sensor_presets() const override { return {}; }
    ControllerCard controller(std::size_t /*robot*/) const override { return {}; }
    const CoverageMap* coverage(std::size_t /*robot*/) override { return nullptr; }
    bool is_measuring() const override { return false; }
    void save_scenario(const std::filesystem::path& file) override {
        if (!refusal.empty()) throw std::runtime_error(refusal);
        saved.push_back(file);
    }
    void save_robot(std::size_t /*robot*/, const std::filesystem::path& file) override { saved.push_back(file); }
    bool has_unsaved_edits() const override { return !edits.empty() && saved.empty(); }

    std::string refusal;
    std::vector<Edit> edits;
    std::vector<Intervention> interventions;
    std::vector<Seed> restarts;
    std::optional<Command> command;
    std::vector<std::string> saved;
};

}  // namespace simrob::host::viewer
