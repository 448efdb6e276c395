#include "runtime/simulation/script_judge.hpp"

#include <fmt/format.h>

#include "core/model/letter_case.hpp"
#include "core/model/units.hpp"
#include "io/results/json.hpp"

namespace simrob::host {
namespace {

constexpr double judge_budget = 10;  // s, for each call

/// A number arrives in SI units.
Json param_as_json(const Value& value) {
    if (value.is_null()) return nullptr;
    if (value.is_scalar()) {
        if (const std::string word = lower_case(value.text); word == "true" || word == "false") return word == "true";
        if (value.text.size() > 1 && value.text[0] == '0' && std::isdigit(value.text[1]) != 0) return value.text;
        try {
            const double number = read_quantity(value).value;
            const bool is_whole = value.text.find_first_not_of("+-0123456789") == std::string::npos;
            return is_whole && std::abs(number) < 0x1p53 ? Json(static_cast<std::int64_t>(number)) : Json(number);
        } catch (const InputError&) {
            return value.text;
        }
    }
    Json json = value.is_map() ? Json::object() : Json::array();
    for (const Value& child : value.children) {
        (value.is_map() ? json[child.key] : json.emplace_back()) = param_as_json(child);
    }
    return json;
}

}  // namespace

ScriptJudge::ScriptJudge(const Value& keys, FileSource& files, Hosting hosting) : file_(*keys.find("file")) {
    const std::filesystem::path path = std::filesystem::absolute(file_.as_path());
    if (!is_python_file(path)) file_.fail("a judge is a Python file; give one that ends in .py");
    hosting.supervisor = nullptr;
    hosting.most_memory = std::max(hosting.most_memory, Hosting().most_memory);
    hosting.step_budget = std::max(hosting.step_budget, judge_budget);
    worker_.emplace(ControllerFile{path, files.read(file_.as_path(), file_.location)}, hosting);
    const Value* params = keys.find("params");
    worker_->requests.message(wire::Kind::load_judge, path.string(), worker_->file().content,
                              to_text(params != nullptr ? param_as_json(*params) : Json()));
    guard("as it loaded", [&] { worker_->await(wire::Kind::ready, 3 * judge_budget, "loading"); });
}

std::optional<wire::Ruling> ScriptJudge::ask(const std::string& truth, double time) {
    std::optional<wire::Ruling> ruling;
    worker_->requests.message(wire::Kind::judge, truth);
    guard(fmt::format("at {:.2f} s", time),
          [&] { worker_->await(wire::Kind::judged, judge_budget, "judging", ruling); });
    return ruling;
}

void ScriptJudge::guard(const std::string& when, const std::function<void()>& call) const {
    try {
        call();
    } catch (const ControllerError& error) {
        std::string cause = error.what();
        if (const std::size_t place = cause.find(step_budget_advice); place != std::string::npos)
            cause.erase(place, step_budget_advice.size());
        throw InputError(file_.location,
                         fmt::format("the judge '{}' needs fixing, because it failed {}: {}", file_.text, when, cause));
    }
}

}  // namespace simrob::host
