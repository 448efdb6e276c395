// The results of a batch, in one SQLite file. docs/batches.md describes it.
#pragma once

#include <functional>
#include <map>

#include <optional>
#include "core/model/signals.hpp"
#include "io/recording/database.hpp"
#include "io/scenario/run_arguments.hpp"

namespace simrob::host {

/// What all the episodes in a store have in common.
struct BatchDefinition {
    std::string scenario;  ///< as it was named
    Overrides overrides;
    ControllerLimits limits;
    Words keys;  ///< what is swept

    bool operator==(const BatchDefinition&) const = default;
};

/// One point of a sweep.
struct Variant {
    Words labels;         ///< a value for each key
    Overrides overrides;  ///< which go after the batch's
};

RunSpec spec_of(const BatchDefinition& batch, const Overrides& of_variant, std::uint64_t seed);

struct EpisodeResult {
    std::size_t variant = 0;
    std::uint64_t seed = 0;
    std::string outcome;
    std::string reason;
    std::string hash;
    double sim_time = 0;
    double wall_time = 0;
    std::vector<NamedValue> metrics;

    /// As when `simrob run` exits with 0.
    bool is_success() const { return outcome == "success" || outcome == "done" || outcome == "timeout"; }
};

/// A fingerprint of each file that episodes have read, by its name.
using InputDigests = std::map<std::string, std::string>;

bool is_result_store(const std::filesystem::path& path);

/// Throws InputError for a file that is damaged or no store, and SystemError when it cannot be written.
class ResultStore {
public:
    explicit ResultStore(std::filesystem::path path);
    /// Makes it if it does not exist, and refuses one of another batch or shard. `shard` is "" or such as "2/8".
    static ResultStore open_for(const std::filesystem::path& path, const BatchDefinition& batch,
                                const std::string& shard);

    const std::filesystem::path& path() const { return path_; }
    const BatchDefinition& batch() const { return batch_; }
    const std::vector<Variant>& variants() const { return variants_; }
    const InputDigests& inputs() const { return inputs_; }

    // What is added is kept once it has been saved.
    /// Its number. It is added if it is new.
    std::size_t number_of(const Variant& variant);
    /// Refuses a file that had another fingerprint before.
    void add_inputs(const InputDigests& inputs);
    /// An episode that is there already stays as it is.
    void add(const EpisodeResult& episode);
    /// Those of another store's episodes that `is_wanted`, with its variants and inputs.
    void add_from(const ResultStore& other, const std::function<bool(const EpisodeResult&)>& is_wanted);
    void save();

    bool holds(std::size_t variant, std::uint64_t seed) const;
    std::optional<EpisodeResult> find(std::size_t variant, std::uint64_t seed) const;
    /// By variant, and then by seed.
    void for_each(const std::function<void(const EpisodeResult&)>& take) const;

private:
    template <typename... Values>
    void write(const char* sql, const Values&... values);
    template <typename... Values>
    void read(const char* clause, const std::function<void(const EpisodeResult&)>& take, const Values&... values) const;
    [[noreturn]] void refuse(const std::string& problem) const;
    [[noreturn]] void refuse_as_damaged(const std::exception& error) const;

    std::filesystem::path path_;
    Database database_;
    BatchDefinition batch_;
    std::string shard_;
    std::vector<Variant> variants_;
    InputDigests inputs_;
    bool has_unsaved_ = false;
};

}  // namespace simrob::host
