#include "tools/grade/mark_sheets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tinyxml2.h>

#include "io/results/json.hpp"
#include "io/results/trace.hpp"
#include "runtime/platform/shell.hpp"
#include "tools/grade/metric_text.hpp"
#include "tools/report/plain_text.hpp"

namespace simrob::host {
namespace {

/// Empty until the lecturer has settled it.
std::string points_cell(const Mark& mark, double points) {
    return mark.has_points() ? fmt::format("{:g}", points) : "";
}

std::string title_of(const Trial& trial, const Exam& exam) {
    return fmt::format("{}, seed {}", exam.assignment.scenarios[trial.scenario].name, trial.seed);
}

/// An element that is open for as long as this lives.
class XmlElement {
public:
    XmlElement(tinyxml2::XMLPrinter& printer, const char* name,
               std::initializer_list<std::pair<const char*, std::string>> attributes = {})
        : printer_(printer) {
        printer.OpenElement(name);
        for (const auto& [key, value] : attributes) {
            printer.PushAttribute(key, printable(value).c_str());
        }
    }
    XmlElement(const XmlElement&) = delete;
    XmlElement& operator=(const XmlElement&) = delete;
    ~XmlElement() { printer_.CloseElement(); }

private:
    tinyxml2::XMLPrinter& printer_;
};

/// It passed if there is no `fault`.
void put_test_case(tinyxml2::XMLPrinter& xml, const Mark& mark, const std::string& name, std::string_view fault,
                   const std::string& reason) {
    const XmlElement test_case(xml, "testcase", {{"classname", mark.submission.name}, {"name", name}});
    if (fault.empty()) return;
    const XmlElement failure(xml, "failure", {{"type", std::string(fault)}, {"message", first_line(reason)}});
    xml.PushText(printable(reason).c_str());
}

void put_test_suite(tinyxml2::XMLPrinter& xml, const Exam& exam, const Mark& mark) {
    const bool ran = mark.status == Mark::Status::ran;
    const XmlElement suite(xml, "testsuite",
                           {{"name", mark.submission.name},
                            {"tests", std::to_string(1 + mark.trials.size())},
                            {"failures", std::to_string(mark.trials.size() - mark.passes() + (ran ? 0 : 1))},
                            {"errors", "0"}});
    {
        const XmlElement properties(xml, "properties");
        const std::string out_of = fmt::format("{:g}", exam.assignment.points());
        for (const auto& [name, value] : {std::pair{"points", points_cell(mark, mark.total())}, {"out_of", out_of}}) {
            const XmlElement property(xml, "property", {{"name", name}, {"value", value}});
        }
    }
    put_test_case(xml, mark, "build", ran ? "" : name_of(mark.status), mark.problem);
    for (const Trial& trial : mark.trials) {
        put_test_case(xml, mark, title_of(trial, exam), trial.passed() ? "" : name_of(trial.outcome), trial.reason);
    }
}

std::string episode_lines(const Exam& exam, const Mark& mark) {
    std::string text = fmt::format("\nEpisodes: {} of {} passed\n", mark.passes(), mark.trials.size());
    for (const Trial& trial : mark.trials) {
        text += fmt::format("  {}: {}, {}\n", title_of(trial, exam), name_of(trial.outcome), first_line(trial.reason));
        std::string values;
        for (const auto& [name, value] : trial.metrics) {
            values += fmt::format("{}{} {}", values.empty() ? "      " : ", ", name, metric_text(exam, name, value));
        }
        if (trial.passed()) text += values + "\n";
    }
    return text;
}

std::string failure_lines(const Exam& exam, const Mark& mark, const Trial& failure,
                          const std::filesystem::path& folder) {
    const std::vector<std::string> command = trial_command(failure, folder / mark.controller, exam);
    std::string text =
        fmt::format("\nFirst failure: {}\n{}\n\nRun it again:\n  {}\n  {}\n", title_of(failure, exam), failure.reason,
                    shell_command({"cd", (folder / mark.controller).parent_path().string()}), shell_command(command));
    if (mark.has_recording) {
        text += fmt::format("Watch its recording:\n  {}\n",
                            shell_command({command.front(), "replay", (folder / recording_name).string()}));
    }
    if (!failure.messages.empty()) text += "\nWhat that episode printed:\n" + failure.messages;
    return text;
}

}  // namespace

std::string marks_as_csv(const Exam& exam, const std::vector<Mark>& marks) {
    std::string text = fmt::format("{}name,submission,status,points,out_of,passed,episodes", byte_order_mark);
    for (const Criterion& criterion : exam.assignment.rubric) {
        text += "," + csv_field(criterion.name);
    }
    text += ",note,flags,id\n";
    for (const Mark& mark : marks) {
        text += fmt::format("{},{},{},{},{:g},{},{}", csv_field(mark.submission.name), csv_field(mark.submission.path),
                            name_of(mark.status), points_cell(mark, mark.total()), exam.assignment.points(),
                            mark.passes(), mark.trials.size());
        for (const double points : mark.points) {
            text += "," + points_cell(mark, points);
        }
        text += fmt::format(",{},{},{}\n", csv_field(mark.note()),
                            csv_field(fmt::format("{}", fmt::join(mark.flags, "; "))), mark.submission.student.id);
    }
    return text;
}

std::string marks_for_canvas(const Exam& exam, const std::vector<Mark>& marks) {
    std::string rows;
    for (const Mark& mark : marks) {
        const Student& student = mark.submission.student;
        if (student.platform != "canvas" || student.id.empty() || !mark.is_uploaded()) continue;
        rows += fmt::format("{},{},,,,{:g}\n", csv_field(student.name), student.id, mark.total());
    }
    if (rows.empty()) return "";
    return fmt::format("{}Student,ID,SIS User ID,SIS Login ID,Section,{}\n{}", byte_order_mark,
                       csv_field(exam.assignment.title), rows);
}

std::string marks_as_junit(const Exam& exam, const std::vector<Mark>& marks) {
    tinyxml2::XMLPrinter xml;
    xml.PushDeclaration(R"(xml version="1.0" encoding="UTF-8")");
    {
        const XmlElement suites(xml, "testsuites", {{"name", exam.assignment.title}});
        for (const Mark& mark : marks) {
            put_test_suite(xml, exam, mark);
        }
    }
    return xml.CStr();
}

std::string feedback_for(const Exam& exam, const Mark& mark, const std::filesystem::path& folder) {
    const Assignment& assignment = exam.assignment;
    std::string text = fmt::format("{}\n{}: ", assignment.title, mark.submission.name);
    if (mark.has_points()) {
        text += fmt::format("{:g} of {:g} points\n\n", mark.total(), assignment.points());
        for (std::size_t i = 0; i < assignment.rubric.size(); ++i) {
            const Criterion& criterion = assignment.rubric[i];
            text += fmt::format("  {:>6g} of {:<4g} {}\n", mark.points[i], criterion.points, criterion.name);
            if (const std::string why = shortfall_text(exam, mark, i); !why.empty())
                text += fmt::format("{:17}{}\n", "", why);
        }
        if (mark.status != Mark::Status::ran) text += "\nIt could not be run: " + mark.problem + "\n";
    } else {
        text += "no mark yet. The lecturer has to look at this submission: " + mark.problem + "\n";
    }
    if (!mark.trials.empty()) text += fmt::format("\nWhat ran: {}\n{}", mark.ran, episode_lines(exam, mark));
    if (mark.pictured) {
        text += fmt::format("\nPictures of {}, beside this file:\n", title_of(mark.trials[*mark.pictured], exam));
        for (const std::string& name : mark.pictures) {
            text += fmt::format(
                "  {}: {}\n", name,
                name == run_picture_name ? "the run from above; open it in a web browser" : "a camera's last image");
        }
    }
    if (const Trial* failure = mark.first_failure()) text += failure_lines(exam, mark, *failure, folder);
    if (!mark.build_warnings.empty()) text += "\nWhat the build printed:\n" + mark.build_warnings;
    return printable(text);
}

std::string class_as_json(const ClassMarks& result) {
    const Assignment& assignment = result.assignment;
    Json json{{"assignment", assignment.title},
              {"seeds", result.seeds},
              {"out_of", assignment.points()},
              {"sandbox", result.sandbox}};
    for (const Mark& mark : result.marks) {
        Json row{{"name", mark.submission.name},
                 {"submission", mark.submission.path},
                 {"id", mark.submission.student.id},
                 {"status", name_of(mark.status)},
                 {"points", mark.has_points() ? Json(mark.total()) : Json()},
                 {"passed", mark.passes()},
                 {"episodes", mark.trials.size()},
                 {"note", mark.note()},
                 {"flags", mark.flags},
                 {"feedback", feedback_file(result.folder, mark.submission).string()}};
        for (std::size_t i = 0; i < assignment.rubric.size(); ++i) {
            row["rubric"][assignment.rubric[i].name] = mark.has_points() ? Json(mark.points[i]) : Json();
        }
        json["marks"].push_back(row);
    }
    return to_text(json);
}

std::string class_as_text(const ClassMarks& result) {
    std::string text;
    for (const Mark& mark : result.marks) {
        const std::string note = mark.note();
        text += mark.submission.name + ": ";
        text += mark.has_points() ? fmt::format("{:g} of {:g}", mark.total(), result.assignment.points())
                                  : "needs the lecturer";
        if (!mark.flags.empty()) text += fmt::format(" ({})", fmt::join(mark.flags, "; "));
        text += (note.empty() ? "" : "; ") + note + "\n";
    }
    return text + fmt::format("The marks, the seeds and the feedback are in '{}'.\n", result.folder.string());
}

}  // namespace simrob::host
