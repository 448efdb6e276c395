#include "apps/viewer/editing/editor.hpp"

namespace simrob::host::viewer {

bool Editor::attempt(const std::function<void()>& due) {
    try {
        due();
    } catch (const std::runtime_error& refusal) {
        notice_.post(refusal.what(), true);
        return false;
    }
    if (notice_.is_bad) notice_ = {};
    return true;
}

void Editor::apply(const Edit& change) {
    if (attempt([&] { target_.apply(change, has_begun_); })) has_begun_ = true;
}

void Editor::apply_once(const Edit& change) {
    end_gesture();
    apply(change);
    end_gesture();
}

void Editor::intervene(const Intervention& intervention) {
    attempt([&] { target_.intervene(intervention); });
}

void Editor::press(Tool& tool, const Pointer& pointer, const ToolContext& site) {
    end_gesture();
    const Tool::Press press = tool.press(pointer, site);
    if (press.change) apply_once(*press.change);
    if (press.intervention) intervene(*press.intervention);
    is_held_ = press.holds;
    pressed_at_ = pointer.at;
}

void Editor::drag(Tool& tool, const Pointer& pointer, const ToolContext& site) {
    const bool is_only_a_click = !has_begun_ && (pointer.at - pressed_at_).norm() < pointer.reach / 4;
    if (is_only_a_click) return;
    if (const std::optional<Edit> change = tool.drag(pointer, site)) apply(*change);
}

void Editor::undo() {
    end_gesture();
    attempt([&] {
        const std::string undone = target_.undo();
        notice_.post(undone.empty() ? "Nothing to undo" : "Undone: " + undone);
    });
}

void Editor::redo() {
    end_gesture();
    attempt([&] {
        const std::string redone = target_.redo();
        notice_.post(redone.empty() ? "Nothing to redo" : "Done again: " + redone);
    });
}

}  // namespace simrob::host::viewer
