// All that the window can do to a simulation. What cannot be done throws std::runtime_error, and changes nothing.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/model/signals.hpp"
#include "core/people/intervention.hpp"
#include "io/editing/edit.hpp"

namespace simrob::host {

struct ControllerCard {
    struct Param {
        std::string name;
        std::string help;
        std::string fallback;  ///< what holds if nothing is typed
        std::string typed;
        std::string unit = {};
        bool is_one_number = false;
    };

    std::string name;
    std::string summary;
    std::vector<Param> params;
};

/// Where on the floor around a robot its range sensors would see a pole. Cells are given by their centres, in its
/// frame.
struct CoverageMap {
    double cell = 0;
    std::vector<Vec2> seen;
    std::vector<Vec2> blind;
};

class EditTarget {
public:
    virtual ~EditTarget() = default;

    /// One that `continues` takes the place of the last, as the stages of a drag do.
    virtual void apply(const Edit& change, bool continues) = 0;
    // Each says what it did, or gives "" if there was nothing to do.
    virtual std::string undo() = 0;
    virtual std::string redo() = 0;

    /// For this run alone: it is neither saved nor undone.
    virtual void intervene(const Intervention& intervention) = 0;

    enum class Seed { same, next };
    virtual void restart(Seed seed) = 0;
    /// Ends the run, and shows the world as it starts.
    virtual void preview_start() = 0;
    /// The robots stand without controllers, and time goes on only after a restart. That is so after `preview_start`,
    /// and after an edit that cannot be made while a run goes on.
    virtual bool is_previewing() const = 0;

    /// In place of the controller, until nothing is given.
    virtual void drive(std::size_t robot, const std::optional<Command>& command) = 0;
    /// Says for a robot what its controller would: that it is done.
    virtual void finish(std::size_t robot) = 0;
    /// Whether each run from the next restart on is recorded, in a file of its own.
    virtual void keep_demonstrations(bool keep) = 0;
    /// Of the run at hand; empty if there is none.
    virtual std::string recording_file() const = 0;

    /// Void after the next change.
    virtual const Plan& plan() = 0;
    /// Reads a file that is to be added.
    virtual FileContent content_of(const std::filesystem::path& file) = 0;

    virtual std::vector<std::string> bundled_robots() const = 0;
    virtual std::vector<std::string> bundled_controllers() const = 0;
    virtual std::vector<std::string> sensor_presets() const = 0;
    virtual ControllerCard controller(std::size_t robot) const = 0;
    /// The newest that is ready, or null. Asking starts the work.
    virtual const CoverageMap* coverage(std::size_t robot) = 0;
    virtual bool is_measuring() const = 0;

    // These replace a file that is there.
    virtual void save_scenario(const std::filesystem::path& file) = 0;
    virtual void save_robot(const std::string& robot, const std::filesystem::path& file) = 0;
    virtual bool has_robot(const std::string& name) const = 0;
    virtual bool has_unsaved_edits() const = 0;
    /// The file that the scenario can be saved to without a question; empty if there is none.
    virtual std::filesystem::path own_file() const = 0;
};

}  // namespace simrob::host
