#include "tools/train/checkpoint.hpp"

#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "runtime/platform/whole_file.hpp"

// Only the build that wrote a checkpoint reads it, so numbers are stored as they lie in memory.
namespace nlohmann {

template <typename Numbers>
json as_bytes(const Numbers& numbers) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(numbers.data());
    return json::binary({first, first + numbers.size() * sizeof(float)});
}

template <>
struct adl_serializer<std::vector<float>> {
    static void to_json(json& stored, const std::vector<float>& numbers) { stored = as_bytes(numbers); }
    static void from_json(const json& stored, std::vector<float>& numbers) {
        numbers.resize(stored.get_binary().size() / sizeof(float));
        std::copy_n(stored.get_binary().data(), numbers.size() * sizeof(float),
                    reinterpret_cast<std::uint8_t*>(numbers.data()));
    }
};

template <int columns>
struct adl_serializer<Eigen::Matrix<float, Eigen::Dynamic, columns>> {
    using Matrix = Eigen::Matrix<float, Eigen::Dynamic, columns>;
    static void to_json(json& stored, const Matrix& matrix) { stored = {matrix.cols(), as_bytes(matrix)}; }
    static void from_json(const json& stored, Matrix& matrix) {
        const auto numbers = stored.at(1).get<std::vector<float>>();
        const Eigen::Index count = std::max<Eigen::Index>(stored.at(0).get<Eigen::Index>(), 1);
        matrix = Eigen::Map<const Eigen::MatrixXf>(numbers.data(), std::ssize(numbers) / count, count);
    }
};

}  // namespace nlohmann

namespace simrob::jordan {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Shape, senses, hidden, states, notes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Layer, weights, bias)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Net, shape, layers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Weights, states, top_speed, net)
}  // namespace simrob::jordan

namespace simrob::host::training {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sequence::Label, speed, steer, state)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sequence, senses, labels)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RoundResult, sequences, training_loss, validation_loss, trials, passes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainingState, weights, rounds, momentum)

void write_checkpoint(const std::filesystem::path& file, const std::string& key, const TrainingState& state) {
    // One sequence at a time, since all as one tree would take gigabytes.
    DraftFile draft(file);
    const auto write = [&](const nlohmann::json& json) {
        std::string bytes;
        nlohmann::json::to_cbor(json, bytes);
        draft.write(bytes);
    };
    write({key, state, state.training.size(), state.held_out.size()});
    std::ranges::for_each(state.training, write);
    std::ranges::for_each(state.held_out, write);
    sync_and_publish(draft);
}

std::optional<TrainingState> read_checkpoint(const std::filesystem::path& file, const std::string& key) {
    std::ifstream stream(file, std::ios::binary);
    const auto read = [&] { return nlohmann::json::from_cbor(stream, false); };
    try {
        const nlohmann::json head = read();
        if (head.at(0) != key) return std::nullopt;
        auto state = head.at(1).get<TrainingState>();
        while (state.training.size() < head.at(2)) {
            state.training.push_back(read().get<Sequence>());
        }
        while (state.held_out.size() < head.at(3)) {
            state.held_out.push_back(read().get<Sequence>());
        }
        return state;
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
}

}  // namespace simrob::host::training
