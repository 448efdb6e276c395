#include "tools/grade/gradebook.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "io/files/output_path.hpp"
#include "runtime/platform/whole_file.hpp"
#include "tools/grade/mark_sheets.hpp"
#include "tools/grade/paths.hpp"

namespace simrob::host {

NLOHMANN_JSON_SERIALIZE_ENUM(Mark::Status, {{Mark::Status::rejected, "rejected"},
                                            {Mark::Status::build_failed, "build_failed"},
                                            {Mark::Status::ran, "ran"},
                                            {Mark::Status::needs_lecturer, "needs_lecturer"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Trial::Outcome, {{Trial::Outcome::skipped, "skipped"},
                                              {Trial::Outcome::success, "success"},
                                              {Trial::Outcome::failure, "failure"},
                                              {Trial::Outcome::controller_error, "controller_error"},
                                              {Trial::Outcome::overran, "overran"},
                                              {Trial::Outcome::aborted, "aborted"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Student, platform, name, id, is_late)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Submission, path, name, identity, student, choice)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trial, scenario, seed, outcome, reason, metrics)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mark::Earlier, path, work, points)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Mark, submission, status, problem, ran, trials, points, flags, likeness, work,
                                   conditions, replaced)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Gradebook::Heading, title, fingerprint, is_practice, seeds)

namespace {

namespace fs = std::filesystem;

constexpr int gradebook_version = 1;
constexpr const char* heading_file = "records/gradebook.json";
constexpr const char* worksheet_copy = "records/worksheet.csv";
constexpr std::array gradebook_contents{"marks.csv", "marks.xml", "moodle.csv", "canvas.csv",
                                        "seeds.txt", "feedback",  "records"};

void publish_file(const fs::path& target, std::string_view content) {
    create_directories(target.parent_path());
    write_whole_file(target, content);
}

void publish_json(const fs::path& target, const nlohmann::json& json) {
    publish_file(target, json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

template <typename Record>
Record read_record(const fs::path& file) {
    try {
        const nlohmann::json json = nlohmann::json::parse(content_of(file));
        if (json.at("version") > gradebook_version)
            throw InputError(Location::in_file(file), "a newer SimRob wrote these marks; update SimRob");
        return json.get<Record>();
    } catch (const nlohmann::json::exception&) {
        throw InputError(Location::in_file(file), "this record of marks is damaged; choose another --out");
    }
}

fs::path made(fs::path folder) {
    make_folder(folder, Location::in_option("--out " + folder.string()));
    return folder;
}

/// What sets it apart from another of its name.
std::string qualified_name(const Submission& submission) {
    if (!submission.student.id.empty()) return submission.name + "-" + submission.student.id;
    return as_folder_name(fs::path(submission.identity).parent_path().filename().string()) + "-" + submission.name;
}

}  // namespace

Gradebook::Gradebook(fs::path folder) : folder_(made(std::move(folder))), lock_(folder_ / "marks.csv") {
    if (!exists(folder_ / heading_file)) {
        if (exists(folder_ / "marks.csv")) heading_ = Heading();
        return;
    }
    heading_ = read_record<Heading>(folder_ / heading_file);
    for (const fs::path& file : files_in(folder_ / "records")) {
        const std::string stem = file.stem().string();
        if (file.extension() != ".json" || stem.size() > 9 || stem.find_first_not_of("0123456789") != std::string::npos)
            continue;
        const std::size_t row = std::stoul(stem);
        marks_[row] = read_record<Mark>(file);
        rows_[marks_[row].submission.name] = row;
    }
}

std::vector<std::string> Gradebook::others_than(const std::vector<Submission>& submissions) const {
    std::set<std::string> names;
    std::error_code no_folder;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / "feedback", no_folder)) {
        names.insert(entry.path().filename().string());
    }
    for (const auto& [name, row] : rows_) {
        names.insert(name);
    }
    for (const Submission& submission : submissions) {
        if (const Mark* mark = find(submission)) names.erase(mark->submission.name);
        if (marks_.empty()) names.erase(names.contains(submission.name) ? submission.name : qualified_name(submission));
    }
    return {names.begin(), names.end()};
}

fs::path Gradebook::set_aside() {
    fs::path earlier;
    for (int number = 1; earlier.empty() || !create_directories(earlier); ++number) {
        earlier = folder_ / "earlier" / std::to_string(number);
    }
    for (const char* name : gradebook_contents) {
        if (exists(folder_ / name)) rename(folder_ / name, earlier / name);
    }
    heading_.reset();
    marks_.clear();
    rows_.clear();
    return earlier;
}

void Gradebook::begin(const Heading& heading) {
    heading_ = heading;
    nlohmann::json json = heading;
    json["version"] = gradebook_version;
    publish_json(folder_ / heading_file, json);
    publish_file(folder_ / "seeds.txt", fmt::format("{}\n", fmt::join(heading.seeds, "\n")));
}

/// The same path counts first, since main.c and main.py in one folder are two submissions with one identity.
const Mark* Gradebook::find(const Submission& submission) const {
    const Mark* found = nullptr;
    for (const auto& [row, mark] : marks_) {
        const bool has_same_path = mark.submission.path == submission.path;
        const bool is_same = mark.submission.identity == submission.identity;
        if (is_same && has_same_path) return &mark;
        // Its folder has been moved.
        std::error_code ignored;
        const bool has_moved = has_same_path && submission.student.platform.empty() &&
                               !exists(fs::path(mark.submission.identity).parent_path(), ignored);
        const bool replaces =
            is_same && (!submission.student.platform.empty() || !fs::exists(mark.submission.path, ignored));
        if (replaces || has_moved) found = &mark;
    }
    return found;
}

std::vector<std::string> Gradebook::enrol(std::vector<Submission>& submissions) {
    std::multiset<std::string> wanted;
    std::set<std::string> taken;
    std::vector<Submission*> unmarked;
    for (const auto& [name, row] : rows_) {
        taken.insert(lower_case(name));
    }
    std::set<const Mark*> claimed;
    for (Submission& submission : submissions) {
        if (const Mark* earlier = find(submission); earlier != nullptr && claimed.insert(earlier).second) {
            submission.name = earlier->submission.name;
        } else {
            wanted.insert(lower_case(submission.name));
            unmarked.push_back(&submission);
        }
    }
    const std::set<std::string> marked = taken;
    std::vector<std::string> warnings;
    std::size_t row = marks_.empty() ? 1 : marks_.rbegin()->first + 1;
    for (Submission* submission : unmarked) {
        const std::string plain = submission->name;
        if (wanted.count(lower_case(plain)) > 1 || !taken.insert(lower_case(plain)).second) {
            const std::string stem = submission->name = qualified_name(*submission);
            for (int copy = 2;
                 wanted.contains(lower_case(submission->name)) || !taken.insert(lower_case(submission->name)).second;
                 ++copy) {
                submission->name = fmt::format("{}-{}", stem, copy);
            }
        }
        if (marked.contains(lower_case(plain)) && submission->student.platform.empty()) {
            warnings.push_back(fmt::format(
                "'{}' has a mark already, for work at another path; that mark is kept, and '{}' is marked as '{}'",
                plain, submission->path, submission->name));
        }
        rows_[submission->name] = row++;
    }
    return warnings;
}

std::optional<Mark> Gradebook::mark_of(const Submission& submission) const {
    const auto mark = marks_.find(rows_.at(submission.name));
    return mark != marks_.end() ? std::optional(mark->second) : std::nullopt;
}

void Gradebook::use_worksheet(std::optional<MoodleWorksheet> worksheet, double out_of) {
    worksheet_ = std::move(worksheet);
    if (worksheet_) {
        publish_file(folder_ / worksheet_copy, worksheet_->bytes);
    } else if (exists(folder_ / worksheet_copy)) {
        worksheet_.emplace(folder_ / worksheet_copy, out_of);
    }
}

std::vector<std::string> Gradebook::worksheet_warnings() const {
    if (worksheet_) return worksheet_->fill(marks()).warnings;
    const auto is_from_moodle = [](const auto& row) { return row.second.submission.student.platform == "moodle"; };
    if (std::ranges::none_of(marks_, is_from_moodle)) return {};
    return {"for a moodle.csv to upload, download the grading worksheet from Moodle, and add --worksheet FILE.csv"};
}

void Gradebook::enter(const Exam& exam, const Mark& mark) {
    const fs::path file = absolute(feedback_file(folder_, mark.submission));
    create_directories(file.parent_path());
    for (const fs::path& old : Paths(fs::directory_iterator(file.parent_path()), {})) {
        const std::string name = old.filename().string();
        if (name == controller_folder_name || name == recording_name || name == run_picture_name ||
            (name.starts_with("camera_") && name.ends_with(".png")))
            remove_all(old);
    }
    if (!mark.evidence.empty()) copy_over(mark.evidence, file.parent_path());
    publish_file(file, feedback_for(exam, mark, file.parent_path()));

    const std::size_t row = rows_.at(mark.submission.name);
    nlohmann::json json = marks_[row] = mark;
    json["version"] = gradebook_version;
    publish_json(folder_ / "records" / fmt::format("{}.json", row), json);
    write_sheets(exam);
}

std::vector<Mark> Gradebook::marks() const {
    constexpr std::size_t most_named = 5;
    std::map<std::uint64_t, std::vector<std::string>> by_likeness;
    for (const auto& [row, mark] : marks_) {
        if (mark.likeness != 0) by_likeness[mark.likeness].push_back(mark.submission.name);
    }
    std::vector<Mark> all;
    for (const auto& [row, mark] : marks_) {
        all.push_back(mark);
        std::vector<std::string> identical = by_likeness[mark.likeness];
        std::erase(identical, mark.submission.name);
        if (identical.empty()) continue;
        const std::size_t unnamed = identical.size() - std::min(identical.size(), most_named);
        identical.resize(identical.size() - unnamed);
        all.back().flags.push_back(fmt::format("identical to {}{}", fmt::join(identical, ", "),
                                               unnamed > 0 ? fmt::format(" and {} more", unnamed) : ""));
    }
    return all;
}

void Gradebook::write_sheets(const Exam& exam) const {
    const std::vector<Mark> all = marks();
    for (const auto& [name, text] : {std::pair{"moodle.csv", worksheet_ ? worksheet_->fill(all).csv : ""},
                                     {"canvas.csv", marks_for_canvas(exam, all)},
                                     {"marks.xml", marks_as_junit(exam, all)},
                                     {"marks.csv", marks_as_csv(exam, all)}}) {
        if (text.empty()) {
            fs::remove(folder_ / name);
        } else {
            publish_file(folder_ / name, text);
        }
    }
}

}  // namespace simrob::host
