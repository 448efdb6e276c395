// The host's side of the SDK's calls, for one robot: it shows the readings, and gathers the decision.
#pragma once

#include <functional>

#include "runtime/control/plugin/abi_convert.hpp"

namespace simrob::host {

class ControllerContext {
public:
    /// `fail` is told of each call that breaks the SDK's rules. If it throws, so does that call.
    ControllerContext(ControllerSetup setup, std::function<void(const std::string&)> fail);
    ControllerContext(const ControllerContext&) = delete;
    ControllerContext& operator=(const ControllerContext&) = delete;
    ~ControllerContext() = default;

    SimrobContext* get() { return &context_; }
    /// It points into `readings` until the next call.
    void show(double time, std::span<const Reading> readings);

    Decision decision;

private:
    struct Calls;

    std::function<void(const std::string&)> fail_;
    RobotBrief brief_;
    AbiRobot robot_;
    std::vector<ParamValue> param_values_;
    std::vector<SimrobParam> params_;
    std::vector<SimrobReading> readings_;
    std::vector<const SimrobReading*> reading_list_;
    SimrobReadings all_readings_{};
    SimrobContext context_;
};

}  // namespace simrob::host
