// The SDK's Robot, for a program that drives a robot itself.
#pragma once

#include <simrob/simulation.hpp>

#include "runtime/control/plugin/controller_context.hpp"

namespace simrob::host {

class ManualRobot {
public:
    std::vector<ParamSpec> params;
    std::optional<std::size_t> index;  ///< among the robots of the episode at hand, if that has it
    simrob::Robot robot{nullptr};

    /// For a new episode, or new `params`. A call that breaks the SDK's rules throws ControllerError.
    void describe(ControllerSetup setup) {
        context_.emplace(std::move(setup), [](const std::string& message) { throw ControllerError(message); });
        robot = simrob::Robot(context_->get());
    }

    /// It keeps a copy, so that a robot that a new episode lacks still has something to read.
    void show(double time, std::span<const Reading> readings) {
        readings_.assign(readings.begin(), readings.end());
        if (context_) context_->show(time, readings_);
    }

    Decision take_decision() { return context_ ? std::exchange(context_->decision, {}) : Decision(); }

private:
    std::optional<ControllerContext> context_;
    std::vector<Reading> readings_;
};

}  // namespace simrob::host
