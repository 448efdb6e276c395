// The cards that the bottom bar's buttons open: a job's results, the choice of an assignment, and the hand-out.
#include <fmt/format.h>

#include "apps/viewer/panels/markdown.hpp"
#include "apps/viewer/panels/panels.hpp"
#include "apps/viewer/panels/widgets.hpp"

namespace simrob::host::viewer {
namespace {

/// Gives the run that was clicked, or null.
const JobReport::Run* lay_out_failure(const JobReport::Failure& failure) {
    constexpr std::size_t most_seeds = 8;
    const JobReport::Run* clicked = nullptr;
    const std::size_t count = failure.runs.size();
    const char* what = failure.has_passed ? "passed, but lost points for"
                       : count == 1       ? "failed:"
                                          : "failed. For example:";
    write(fmt::format("{} run{} {} {}", count, count == 1 ? "" : "s", what, failure.cause));
    ImGui::AlignTextToFramePadding();
    write("Watch seed", muted_colour);
    for (const JobReport::Run& run : std::span(failure.runs).first(std::min(failure.runs.size(), most_seeds))) {
        ImGui::SameLine();
        const char* help = run.elsewhere ? "Shows that run in the lab's world. Your own world stays open" : "";
        if (button(std::to_string(run.seed).c_str(), 0, false, help)) clicked = &run;
    }
    return clicked;
}

void lay_out_job(Presenter& presenter, const JobReport& job, const Area& scene) {
    write(job.title, muted_colour);
    if (job.is_outdated) write("This result is old: you have changed the code or the world since.", alarm_colour);
    write_heading(!job.headline.empty() ? job.headline : job.is_running ? "Please wait…" : "Stopped");
    if (job.is_running && job.share_done) ImGui::ProgressBar(static_cast<float>(*job.share_done), {-1, em(0.4F)}, "");
    for (const auto& [name, value, remark] : job.rows) {
        write_row(name, value, job.is_perfect ? good_colour : text_colour);
        if (!remark.empty()) write(remark, accent_colour);
    }
    if (!job.detail.empty()) write_message(job.detail);
    if (job.failures.empty() || job.is_running) return;
    write_section("Runs to look at");
    float wanted = em(1.5F);
    for (const JobReport::Failure& failure : job.failures) {
        const float lines = std::ceil((width_of(failure.cause) + em(16)) / (ImGui::GetContentRegionAvail().x - em(4)));
        wanted += em(2.3F + lines);
    }
    begin_well("failures", std::min(wanted, 0.4F * static_cast<float>(scene.height)));
    for (const JobReport::Failure& failure : job.failures) {
        ImGui::PushID(static_cast<int>(&failure - job.failures.data()));
        if (const JobReport::Run* run = lay_out_failure(failure)) presenter.watch(*run);
        ImGui::PopID();
    }
    end_well();
}

void lay_out_assignments(BenchControls& bench, std::size_t robot, const Area& scene) {
    write_heading("Which lab should mark your controller?");
    write("Each lab has its own worlds, robot and rules. To read them, open the lab from the start screen.",
          muted_colour);
    begin_well("assignments", std::min(em(17), 0.55F * static_cast<float>(scene.height)));
    for (const StartItem& lab : bench.workbench.bundled_assignments()) {
        if (choice(lab.name, lab.name == bench.last_assignment)) bench.mark(robot, lab.name);
        ImGui::SameLine(em(10));
        write(lab.summary, lab.name == bench.last_assignment ? text_colour : muted_colour);
    }
    end_well();
}

void lay_out_controller_chooser(Presenter& presenter, BenchControls& bench, FileChooser& chooser, const Area& scene) {
    const std::optional<std::filesystem::path> file = lay_out_file_chooser(chooser, scene);
    if (file || chooser.is_cancelled) bench.close_card();
    if (!file || !presenter.editor) return;
    const ViewModel& view_model = presenter.view_model;
    presenter.editor->apply_once(
        edit::ChooseController{view_model.robots()[view_model.chosen_robot()]->name, file->string()});
}

void lay_out_card_buttons(BenchControls& bench, BenchControls::Card card, const JobReport& job, std::size_t robot) {
    using Card = BenchControls::Card;
    if (card == Card::job && job.is_running) {
        if (button("Stop", em(7), false, "Keep the results so far")) bench.workbench.stop_job();
        return;
    }
    if (button("Close", em(7), false, "Esc")) bench.close_card();
    if (job.feedback.empty() || (card != Card::job && card != Card::feedback)) return;
    ImGui::SameLine();
    if (button(card == Card::job ? "Read the feedback" : "Back to the mark", 0))
        bench.card = card == Card::job ? Card::feedback : Card::job;
    if (!job.is_outdated || bench.workbench.controller_source(robot).empty()) return;
    ImGui::SameLine();
    if (button("Mark again", 0, true)) bench.mark(robot, std::string(bench.last_assignment));
}

}  // namespace

void lay_out_bench_card(Presenter& presenter, BenchControls& bench, const Area& scene) {
    using Card = BenchControls::Card;
    if (presenter.view_model.robots().empty() && bench.card != Card::handout) bench.close_card();
    if (bench.controller_chooser) return lay_out_controller_chooser(presenter, bench, *bench.controller_chooser, scene);
    const Card card = bench.card;
    if (card == Card::none) return;
    const bool is_page = card == Card::handout || card == Card::feedback;
    const JobReport job = bench.workbench.job().value_or(JobReport());
    begin_dialog(fmt::format("bench {}", static_cast<int>(card)).c_str(), scene, em(card == Card::job ? 36 : 52));
    if (card == Card::assignments) {
        lay_out_assignments(bench, presenter.view_model.chosen_robot(), scene);
    } else if (is_page) {
        begin_well("page", static_cast<float>(scene.height) - em(5));
        card == Card::handout ? write_markdown(blocks_of(bench.workbench.handout().value_or("")))
                              : write_message(job.feedback);
        end_well();
    } else {
        lay_out_job(presenter, job, scene);
    }
    lay_out_card_buttons(bench, card, job, presenter.view_model.chosen_robot());
    ImGui::End();
}

}  // namespace simrob::host::viewer
