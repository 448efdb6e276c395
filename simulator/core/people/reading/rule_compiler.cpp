#include "core/people/reading/rule_compiler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "core/people/reading/sentence.hpp"

namespace simrob::host {
namespace {

// In a phrase, `a|b` is either word. `KEY:TYPE` is a name or a number, which becomes the value of that key.
// `KEY=VALUE` matches no word, and only sets the key. The first phrase that fits is taken.
constexpr std::array condition_phrases{
    "who:subject is|are near near:thing distance=2",
    "who:subject is|are within distance:length of near:thing",
    "who:subject is|are more than distance:length from far:thing",
    "who:subject is|are in|inside|on|at enters:place",
    "who:subject enters|enter enters:place",
    "who:subject touches|touch something contact=true",
    "who:subject is|are state:state",
    "who:subject feels|feel state:emotion",
    "open:place is|are open",
    "closed:place is|are closed|shut",
    "it is time:clock",
    "it is after time:clock",
    "it is between time:clock and time:clock",
    "time:duration have|has passed",
};
constexpr std::array action_phrases{
    "pause:audience waits|wait",
    "pause:audience waits|wait for for:duration",
    "pause:audience waits|wait for:duration",
    "send:audience goes|go|walks|walk to to:place",
    "set:audience becomes|become mood:mood",
    "set:smart_object becomes state:state",
    "open:place opens|open",
    "close:place closes|close",
    "call call:beacon",
    "fire:event happens",
    "start:hazard starts",
    "alarm:alarm sounds",
};

constexpr auto emotion_names = names_of(Emotion());
constexpr const char* any_robot = "robot";
constexpr const char* articles = "the|a|an|any|some";

using Name = std::optional<std::string>;

class RuleCompiler {
public:
    RuleCompiler(const Value& rule, const Directory& names) : rule_(rule), names_(names), sentence_(rule) {}

    Value compile() {
        if (!sentence_.take("IF|WHEN")) sentence_.fail();
        conditions_ = read_clauses(condition_phrases, "THEN");
        std::vector<Value> actions = read_clauses(action_phrases, "");
        for (Value& action : actions) {
            resolve_audience(action.children.front());
        }
        // An event is about the subject of its first condition.
        const auto who_of = [](const Value& condition) { return condition.find("who"); };
        std::ranges::stable_partition(conditions_, who_of);
        std::ranges::stable_partition(conditions_, [&](const Value& condition) {
            return who_of(condition) != nullptr && who_of(condition)->text == them_;
        });
        Value event = Value::empty(Value::Kind::map, rule_.location);
        event.put(Value::empty(Value::Kind::list, rule_.location, "when")).children = conditions_;
        event.put(Value::empty(Value::Kind::list, rule_.location, "then")).children = actions;
        return event;
    }

private:
    /// They are joined by AND, and end with `last_word`; or with the sentence, if that is empty.
    std::vector<Value> read_clauses(std::span<const char* const> phrases, std::string_view last_word) {
        std::vector<Value> clauses;
        for (bool is_last = false; !is_last;) {
            const std::size_t start = sentence_.next;
            const bool has_one = std::ranges::any_of(phrases, [&](const char* phrase) {
                sentence_.next = start;
                if (!match(phrase)) return false;
                is_last = last_word.empty() ? sentence_.is_at_end() : sentence_.take(last_word);
                return is_last || sentence_.take("AND");
            });
            if (!has_one) sentence_.fail();
            clauses.push_back(clause_);
        }
        return clauses;
    }

    /// It leaves its keys in `clause_`.
    bool match(const char* phrase) {
        clause_ = Value::empty(Value::Kind::map, rule_.location, rule_.key);
        std::istringstream parts(phrase);
        for (std::string part; parts >> part;) {
            const std::size_t sign = part.find_first_of(":=");
            if (sign == std::string::npos) {
                if (!sentence_.take(part)) return false;
                continue;
            }
            const Name text = part[sign] == '=' ? part.substr(sign + 1) : read_slot(part.substr(sign + 1));
            if (!text) return false;
            if (!text->empty()) set(part.substr(0, sign), *text);
        }
        return true;
    }

    /// A key that is set twice becomes a list.
    void set(const std::string& key, const std::string& text) {
        Value value = Value::scalar(text, rule_.location, key);
        if (const Value* first = clause_.find(key)) {
            Value both = Value::empty(Value::Kind::list, rule_.location, key);
            both.children = {*first, value};
            value = both;
        }
        clause_.put(value);
    }

    Name read_slot(const std::string& type) {
        if (type == "subject") return read_subject();
        if (type == "audience") return read_audience();
        if (type == "state") return read_state();
        if (type == "length") return sentence_.take_amount("a length such as 2 m");
        if (type == "duration") return sentence_.take_amount("a time such as 5 s");
        if (type == "clock") return sentence_.take_time_of_day();
        if (type == "mood") return read_name(names_.moods());
        if (type == "beacon") return read_name(names_.beacons);
        if (type == "hazard") return read_name(names_.hazards);
        if (type == "alarm") return names_.has_evacuation() && read_name({"alarm"}) ? Name("true") : std::nullopt;
        if (type == "emotion")
            return sentence_.take_name(std::vector<std::string>(emotion_names.begin(), emotion_names.end()));
        if (type == "event") return read_name(names_.events());
        if (type == "smart_object") return read_name(names_.smart_objects());
        std::vector<std::string> known = names_.place_names();
        if (type == "thing") std::ranges::copy(names_.individuals(), std::back_inserter(known));
        return read_name(known);
    }

    Name read_name(const std::vector<std::string>& known) {
        const std::size_t start = sentence_.next;
        if (sentence_.skip(articles)) {
            if (Name name = sentence_.take_name(known)) return name;
        }
        sentence_.next = start;  // a name may itself be "a"
        return sentence_.take_name(known);
    }

    /// Empty for any robot.
    Name read_subject() {
        if (sentence_.skip("someone|somebody|anybody")) return std::string(any_person_or_robot);
        const std::size_t start = sentence_.next;
        if (Name name = read_name(names_.subjects())) return name;
        sentence_.next = start;
        if (read_name({"person"})) return std::string(any_person);
        return names_.has_robots() && read_name({any_robot}) ? Name("") : std::nullopt;
    }

    /// It is marked with a * if it means all of that name, whoever met the conditions.
    Name read_audience() {
        if (sentence_.skip("they|he|she")) return "them";
        if (sentence_.skip("everyone|everybody")) return fmt::format("*{}", any_person);
        const bool means_all = sentence_.skip("every|all|each");
        Name name = read_name(names_.audiences());
        if (!name && read_name({"person"})) name = any_person;
        return name && means_all ? "*" + *name : name;
    }

    Name read_state() {
        const auto states = names_.states_of(clause_.children.empty() ? "" : clause_.children.front().text);
        return states ? sentence_.take_name(*states) : sentence_.take_word("a state that a controller reports");
    }

    /// "The visitor" is the one who met the conditions. An event can tell that of only one subject.
    void resolve_audience(Value& audience) {
        const bool is_audience = audience.key == "pause" || audience.key == "send" ||
                                 (audience.key == "set" && !has(names_.smart_objects(), audience.text));
        if (!is_audience) return;
        if (audience.text.starts_with('*')) {
            audience.text.erase(0, 1);
            return;
        }
        const bool is_group = audience.text == any_person || has(names_.profiles(), audience.text);
        if (audience.text != "them" && !is_group) return;
        const std::string subject = subject_for(audience.text);
        if (subject.empty() || (!them_.empty() && them_ != subject)) {
            rule_.fail(audience.text == "them"
                           ? "it is unclear who 'they' are; name them"
                           : fmt::format("it is unclear which of '{0}' is meant. Write 'every {1}' or a person's name; "
                                         "or use only '{0}' in both the condition and the action",
                                         audience.text, audience.text == any_person ? "person" : audience.text));
        }
        them_ = subject;
        audience.text = "them";
    }

    /// The subject of a condition that `audience` refers back to, or "" unless there is just one.
    std::string subject_for(const std::string& audience) const {
        std::string found;
        for (const Value& condition : conditions_) {
            const Value* who = condition.find("who");
            if (who == nullptr || !names_.may_be_person(who->text)) continue;
            const bool is_anyone = audience == any_person && who->text == any_person_or_robot;
            if (audience != "them" && audience != who->text && !is_anyone) continue;
            if (!found.empty() && found != who->text) return {};
            found = who->text;
        }
        return found;
    }

    static bool has(const std::vector<std::string>& known, const std::string& name) {
        return std::ranges::count(known, name) > 0;
    }

    const Value& rule_;
    const Directory& names_;
    Sentence sentence_;
    Value clause_;
    std::vector<Value> conditions_;
    std::string them_;  ///< the subject that actions refer back to
};

}  // namespace

Value compile_rule(const Value& rule, const Directory& names) {
    return RuleCompiler(rule, names).compile();
}

}  // namespace simrob::host
