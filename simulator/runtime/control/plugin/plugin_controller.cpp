#include "runtime/control/plugin/plugin_controller.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "core/model/errors.hpp"
#include "runtime/control/plugin/controller_context.hpp"

namespace simrob::host {
namespace {

class PluginController final : public Controller {
public:
    PluginController(Plugin plugin, ControllerSetup setup, std::function<void()> on_failure)
        : plugin_(std::move(plugin)),
          on_failure_(std::move(on_failure)),
          context_(std::move(setup), [this](const std::string& message) { fail(message); }) {}
    PluginController(const PluginController&) = delete;
    PluginController& operator=(const PluginController&) = delete;

    ~PluginController() override { destroy(); }

    void finish() override {
        failure_.reset();
        destroy();
        if (failure_) throw ControllerError(*failure_);
    }

    Decision step(double time, std::span<const Reading> readings) override {
        context_.show(time, readings);
        const SimrobPlugin& entry = plugin_.entry();
        if (!state_) {
            void* state = nullptr;
            if (entry.create != nullptr) guard([&] { state = entry.create(context_.get()); });
            if (state != nullptr || !failure_) state_ = state;
        }
        std::int32_t status = SIMROB_RUNNING;
        if (!failure_) guard([&] { status = entry.step(context_.get(), *state_); });
        if (failure_) throw ControllerError(*failure_);
        if (status < SIMROB_RUNNING || status > SIMROB_GAVE_UP) {
            throw ControllerError(
                fmt::format("step returned {}; return SIMROB_RUNNING, SIMROB_DONE or SIMROB_GAVE_UP", status));
        }
        context_.decision.progress = static_cast<Progress>(status);
        return std::exchange(context_.decision, {});
    }

private:
    void destroy() {
        const std::optional<void*> state = std::exchange(state_, std::nullopt);
        if (state && plugin_.entry().destroy != nullptr) guard([&] { plugin_.entry().destroy(*state); });
    }

    /// No exception may cross the plugin's frames, so the first is kept until its call returns.
    template <typename Call>
    void guard(const Call& call) noexcept {
        try {
            call();
        } catch (const std::exception& error) {
            fail(error.what());
        } catch (...) {
            fail("it threw something that is not a std::exception");
        }
    }

    void fail(const std::string& message) {
        if (failure_) return;
        if (on_failure_) on_failure_();
        failure_ = message;
    }

    Plugin plugin_;
    std::function<void()> on_failure_;
    ControllerContext context_;
    std::optional<void*> state_;  ///< set once `create` has run
    std::optional<std::string> failure_;
};

}  // namespace

std::unique_ptr<Controller> make_plugin_controller(Plugin plugin, ControllerSetup setup,
                                                   std::function<void()> on_failure) {
    return std::make_unique<PluginController>(std::move(plugin), std::move(setup), std::move(on_failure));
}

}  // namespace simrob::host
