#include "inputs.hpp"

#include <cmath>

#include "outputs.hpp"

namespace simrob::host::rig {
namespace {

/// An HC-SR04. It ignores triggers that are too short, or that come while it is busy.
class Sonar final : public Input {
public:
    Sonar(Board& board, Fields& fields)
        : board_(board),
          echo_(read_pin(board, fields, "echo")),
          no_echo_pulse_(to_micros(fields.number("no_echo_pulse", rule::time, 0.038))) {
        board.set_level(echo_, false);
        board.on_change(read_pin(board, fields, "trigger"), [this](bool is_high) { notice_trigger(is_high); });
    }

    void show(std::span<const double> values, Micros /*step*/) override { range_ = values[0]; }

private:
    void notice_trigger(bool is_high) {
        constexpr Micros shortest_trigger{10};
        constexpr Micros burst{460};
        const Micros now = board_.now();
        if (is_high) triggered_at_ = now;
        if (now - triggered_at_ < shortest_trigger || now < busy_until_ || std::isnan(range_)) return;
        busy_until_ = now + burst + pulse();
        board_.schedule(now + burst, [this] { board_.set_level(echo_, true); });
        board_.schedule(busy_until_, [this] { board_.set_level(echo_, false); });
    }

    Micros pulse() const {
        constexpr double speed_of_sound = 343;
        constexpr double too_close = 0.01;  // m
        return range_ == infinity ? no_echo_pulse_ : to_micros(2 * std::max(range_, too_close) / speed_of_sound);
    }

    Board& board_;
    int echo_;
    Micros no_echo_pulse_;
    double range_ = infinity;
    Micros triggered_at_{};
    Micros busy_until_{};
};

class Infrared final : public Input {
public:
    Infrared(Board& board, Fields& fields) : board_(board), pin_(read_pin(board, fields, "output")) {}

    void show(std::span<const double> volts, Micros /*step*/) override { board_.set_volts(pin_, volts[0]); }

private:
    Board& board_;
    int pin_;
};

/// A quadrature encoder on one wheel, or on a shaft that turns with the mean of several.
class Encoder final : public Input {
public:
    Encoder(Board& board, Fields& fields)
        : board_(board), a_(read_pin(board, fields, "a")), b_(read_pin(board, fields, "b")) {
        for (const Value& wheel : fields.required("wheels").as_list()) {
            wheels_.push_back(static_cast<std::size_t>(rule::number.between(0, 3).read(wheel)));
        }
        set_pins(0);
    }

    void show(std::span<const double> counts, Micros step) override {
        double sum = 0;
        for (const std::size_t wheel : wheels_) {
            sum += counts[wheel];
        }
        const long change = std::lround(sum / static_cast<double>(wheels_.size())) - count_;
        const long edges = std::abs(change);
        for (long edge = 0; edge < edges; ++edge) {
            count_ += change / edges;
            board_.schedule(board_.now() + step * (2 * edge + 1) / (2 * edges), [this, to = count_] { set_pins(to); });
        }
    }

private:
    void set_pins(long count) {
        const long quarter = count & 3;
        board_.set_level(a_, quarter == 1 || quarter == 2);
        board_.set_level(b_, quarter >= 2);
    }

    Board& board_;
    int a_;
    int b_;
    std::vector<std::size_t> wheels_;
    long count_ = 0;
};

}  // namespace

std::unique_ptr<Input> make_input(const Value& kind, Board& board, Fields& fields) {
    if (kind.text == "sonar") return std::make_unique<Sonar>(board, fields);
    if (kind.text == "infrared") return std::make_unique<Infrared>(board, fields);
    if (kind.text == "encoder") return std::make_unique<Encoder>(board, fields);
    kind.fail_expecting("motor, servo, sonar, infrared or encoder");
}

}  // namespace simrob::host::rig
