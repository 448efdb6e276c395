#include "tools/train/training.hpp"
#include "support/harness.hpp"
#include "support/property.hpp"
#include "tools/train/gradient.hpp"

namespace simrob::host::training {
namespace {

using jordan::Index;

const jordan::Layout one_sonar{{{"front", "sonar", {1, 0, 0.5}, 0, 0, 0.5, 4}}, 1, 0.5, 2, 1, 0.1};

jordan::Weights small_weights(RandomStream& random) {
    return {one_sonar, {"a", "b", "c"}, 2, "by hand", untrained_net({10, 7, 3, 4}, random)};
}

TEST(JordanNet, FeedsItsOutputsBackAsWorkedOutByHand) {
    // One hidden unit a layer. It adds the last speed to the sense, and the speed is half of that.
    const jordan::Shape shape{1, 1, 2, 1};
    jordan::Net net{shape, jordan::zero_layers(shape)};
    net.layers[0].weights(0, 0) = net.layers[0].weights(0, 1 + jordan::Shape::speed) = net.layers[1].weights(0, 0) = 1;
    net.layers[2].weights(jordan::Shape::speed, 0) = 0.5;
    net.layers[2].bias[jordan::Shape::first_state] = std::log(3.0F);
    net.layers[2].bias[shape.first_note()] = std::atanh(0.8F);
    jordan::Activity activity(shape, 1);
    for (const auto& [speed, note] : {std::pair{0.5, 0.4}, {0.75, 0.6}, {0.875, 0.7}}) {
        activity.input(0, 0) = 1;
        net.forward(activity, 0, 1);
        net.feed_back(activity, 0, 0, 1);
        EXPECT_NEAR(activity.output(jordan::Shape::speed, 0), speed, 1e-6);
        EXPECT_NEAR(activity.input(1 + jordan::Shape::first_state, 0), 0.75, 1e-6);
        EXPECT_NEAR(activity.input(1 + shape.first_note(), 0), note, 1e-6);  // a gate of 1/2
    }
}

TEST(Training, TheGradientMatchesFiniteDifferences) {
    RandomStream random(3, "test");
    jordan::Weights weights = small_weights(random);
    weights.net.layers[2].weights *= 3;
    weights.net.layers[2].bias.setZero();
    std::vector<Sequence> sequences;
    for (const int ticks : {3, 6, 5}) {
        Sequence& sequence = sequences.emplace_back();
        for (int tick = 0; tick < ticks; ++tick) {
            sequence.labels.push_back({random.normal(), random.normal() / 4, std::string(1, "abcz"[random() % 4])});
            std::generate_n(std::back_inserter(sequence.senses), 10,
                            [&] { return static_cast<float>(random.normal()); });
        }
    }
    const std::vector<const Sequence*> all{&sequences[0], &sequences[1], &sequences[2]};
    const Gradient gradient = evaluate(weights, all, Wanted::gradient);
    EXPECT_EQ(gradient.ticks, 14);
    const auto check = [&](float& weight, float slope) {
        constexpr float nudge = 5e-4F;
        const float original = std::exchange(weight, weight + nudge);
        const double above = evaluate(weights, all, Wanted::loss).loss;
        weight = original - nudge;
        const double below = evaluate(weights, all, Wanted::loss).loss;
        weight = original;
        EXPECT_NEAR((above - below) / (2 * nudge), slope, 0.01 + 0.01 * std::abs(slope));
    };
    for (std::size_t i = 0; i < 3; ++i) {
        jordan::Layer& layer = weights.net.layers[i];
        for (Index j = 0; j < layer.weights.size(); ++j) {
            check(layer.weights(j), gradient.gradient[i].weights(j));
        }
        for (Index j = 0; j < layer.bias.size(); ++j) {
            check(layer.bias[j], gradient.gradient[i].bias[j]);
        }
    }
}

TEST(Training, LearnsToRememberWhatItHeardManyTicksAgo) {
    // Only the first tick's range tells which way to drive in the last ones.
    const auto percept = [](int tick, bool is_near) { return jordan::Percept{{tick > 0 ? 2 : is_near ? 0.5 : 3.5}}; };
    std::vector<Sequence> sequences(12);
    for (std::size_t i = 0; i < sequences.size(); ++i) {
        jordan::Senses senses(one_sonar);
        for (int tick = 0; tick < 15; ++tick) {
            std::ranges::copy(senses.scale(percept(tick, i % 2 == 0)), std::back_inserter(sequences[i].senses));
            sequences[i].labels.push_back({tick < 10 ? 0 : i % 2 == 0 ? -1.0 : 1.0, 0, "on"});
        }
    }
    Training training({.rounds = 1, .steps = 400}, one_sonar, sequences, nullptr, 1, [] {});
    training.run_round();
    EXPECT_LT(training.state.rounds.back().validation_loss, 0.01);
    for (const bool is_near : {true, false}) {
        jordan::Driver driver(training.state.weights);
        for (int tick = 0; tick < 15; ++tick) {
            EXPECT_NEAR(driver.step(percept(tick, is_near)).speed, tick < 10 ? 0 : is_near ? -1 : 1, 0.15);
        }
    }
}

TEST(Weights, ComeBackFromTheirFileBitForBitAndAnyDamageIsRefusedOrHarmless) {
    RandomStream random(1, "test");
    const jordan::Weights weights = small_weights(random);
    const test::Scratch scratch;
    const std::string text = to_json(weights);
    const jordan::Weights read = jordan::read_weights(scratch.write("a.weights", text));
    EXPECT_EQ(read.states, weights.states);
    for (std::size_t i = 0; i < 3; ++i) {
        EXPECT_TRUE(read.net.layers[i].weights == weights.net.layers[i].weights &&
                    read.net.layers[i].bias == weights.net.layers[i].bias);
    }
    test::check_property(300, [&] {
        std::string damaged = text;
        const std::array<const char*, 6> patches{"", "-", "9", "[]", "null", "1e99"};
        damaged.replace(test::any_int(0, test::any_int(0, 2) == 0 ? 400 : static_cast<int>(text.size())),
                        test::any_int(0, 12), patches[test::any_int(0, 6)]);
        try {
            const jordan::Weights loaded = jordan::read_weights(scratch.write("b.weights", damaged));
            RC_ASSERT(std::isfinite(jordan::Driver(loaded).step({{1}}).certainty));
        } catch (const std::invalid_argument& error) {
            RC_ASSERT(std::string(error.what()).find("b.weights") != std::string::npos);
        }
    });
}

}  // namespace
}  // namespace simrob::host::training
