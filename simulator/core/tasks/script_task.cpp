// A task that a Python function judges. The runtime calls that, and gives the episode its verdict.
#include "core/tasks/task.hpp"

namespace simrob::host {
namespace {

class ScriptTask final : public Task {
public:
    explicit ScriptTask(Fields& fields) : keys_(fields.mapping()) {
        fields.required("file").as_text();
        const Value& params = fields.section("params");
        if (!params.is_null() && !params.is_map()) params.fail_expecting("names and values, as in {line: 3m}");
    }

    std::optional<Verdict> watch(const Subject& subject, double /*time*/) override { return subject.accident(true); }
    Verdict conclude(const Subject& /*subject*/, double /*time*/) override {
        return {false, "the run ended before its judge had given a verdict"};
    }
    std::vector<NamedValue> metrics(const Subject& subject, double time) const override {
        return {{"time", time}, {"distance", subject.vehicle.distance}};
    }
    const Value* script() const override { return &keys_; }

    std::string instructions() const override {
        return "The Python program '" + keys_.find("file")->text +
               "' judges this run. The hand-out or that file says what to do.";
    }

private:
    Value keys_;
};

const Registered<ScriptTask> script_kind("script", "Your own task, judged by a Python script");

}  // namespace
}  // namespace simrob::host
