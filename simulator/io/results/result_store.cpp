#include "io/results/result_store.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "io/files/draft_file.hpp"
#include "io/files/file_source.hpp"

namespace simrob::host {
namespace {

constexpr int store_application_id = 0x53526573;  // "SRes"
constexpr int store_version = 1;

constexpr const char* store_schema = R"(
CREATE TABLE batch (scenario TEXT, arguments TEXT, keys TEXT, shard TEXT);
CREATE TABLE variants (variant INTEGER PRIMARY KEY, labels TEXT UNIQUE, arguments TEXT);
CREATE TABLE inputs (file TEXT PRIMARY KEY, digest TEXT);
CREATE TABLE episodes (
    variant INTEGER, seed INTEGER, outcome TEXT, reason TEXT, hash TEXT, sim_time REAL, wall_time REAL, metrics TEXT,
    PRIMARY KEY (variant, seed)) WITHOUT ROWID;
)";

using StoredJson = nlohmann::ordered_json;

std::string stored_text(const StoredJson& json) {
    return json.dump(-1, ' ', false, StoredJson::error_handler_t::replace);
}

Words words_from(const std::string& text) {
    return StoredJson::parse(text).get<Words>();
}

std::string batch_in_words(const BatchDefinition& batch) {
    Words words = as_arguments(batch.overrides, batch.limits);
    words.insert(words.begin(), batch.scenario);
    return fmt::format("`{}`{}{}", fmt::join(words, " "), batch.keys.empty() ? "" : " sweeping ",
                       fmt::join(batch.keys, " and "));
}

std::filesystem::path checked_store(const std::filesystem::path& path) {
    if (is_result_store(path)) return path;
    if (!DiskFiles().exists(path)) DiskFiles().read(path, {});  // which says why not
    throw InputError(Location::in_file(path),
                     "this is not a result store; make one with `simrob batch`, under a new name");
}

/// A store is either whole or not there.
void create_store(const std::filesystem::path& path, const BatchDefinition& batch, const std::string& shard) {
    DraftFile draft(path);
    try {
        Database database(draft.path());
        database.execute(
            fmt::format("PRAGMA journal_mode = OFF; BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                        store_application_id, store_version, store_schema));
        Statement(database, "INSERT INTO batch VALUES (?, ?, ?, ?)")
            .run(batch.scenario, stored_text(as_arguments(batch.overrides, batch.limits)), stored_text(batch.keys),
                 shard);
        database.execute("COMMIT");
    } catch (const DatabaseError& error) {
        throw SystemError(fmt::format("cannot write '{}': {}; free some space", path.string(), error.what()));
    }
    std::error_code ignored;
    remove(std::filesystem::path(path) += "-journal", ignored);  // a deleted store's would be applied to the new
    draft.publish();
}

}  // namespace

RunSpec spec_of(const BatchDefinition& batch, const Overrides& of_variant, std::uint64_t seed) {
    return {batch.scenario, seed, batch.overrides.followed_by(of_variant), batch.limits};
}

bool is_result_store(const std::filesystem::path& path) {
    return application_id_of(path) == store_application_id;
}

ResultStore::ResultStore(std::filesystem::path path) : path_(std::move(path)), database_(checked_store(path_)) {
    try {
        if (Statement row(database_, "PRAGMA user_version"); row.next() && row.whole(0) > store_version) {
            refuse(fmt::format("this store has format {}, and this SimRob reads up to {}; update SimRob", row.whole(0),
                               store_version));
        }
        for (Statement row(database_, "SELECT scenario, arguments, keys, shard FROM batch"); row.next();) {
            const auto [overrides, limits] = parse_arguments(words_from(row.text(1)));
            batch_ = {row.text(0), overrides, limits, words_from(row.text(2))};
            shard_ = row.text(3);
        }
        for (Statement row(database_, "SELECT labels, arguments FROM variants ORDER BY variant"); row.next();) {
            variants_.push_back({words_from(row.text(0)), parse_arguments(words_from(row.text(1))).first});
            if (variants_.back().labels.size() != batch_.keys.size()) throw DatabaseError("a variant lacks a label");
        }
        for (Statement row(database_, "SELECT file, digest FROM inputs"); row.next();) {
            inputs_[row.text(0)] = row.text(1);
        }
    } catch (const DatabaseError& error) {
        refuse_as_damaged(error);
    } catch (const StoredJson::exception& error) {
        refuse_as_damaged(error);
    }
}

ResultStore ResultStore::open_for(const std::filesystem::path& path, const BatchDefinition& batch,
                                  const std::string& shard) {
    std::error_code missing;
    if (const auto size = file_size(path, missing); missing || size == 0) create_store(path, batch, shard);
    ResultStore store(path);
    if (store.batch_ != batch) {
        store.refuse(fmt::format("this holds results of {}, and not of {}; give another --out, or delete it",
                                 batch_in_words(store.batch_), batch_in_words(batch)));
    }
    if (store.shard_ != shard) {
        store.refuse(fmt::format("this belongs to {}; give each shard its own --out, and join them with `simrob merge`",
                                 store.shard_.empty() ? "the whole batch" : "shard " + store.shard_));
    }
    return store;
}

void ResultStore::refuse(const std::string& problem) const {
    throw InputError(Location::in_file(path_), problem);
}

void ResultStore::refuse_as_damaged(const std::exception& error) const {
    refuse(fmt::format(
        "cannot read this store: {}. Copy it again with any -journal file beside it, or run the batch again",
        error.what()));
}

template <typename... Values>
void ResultStore::write(const char* sql, const Values&... values) {
    try {
        if (!std::exchange(has_unsaved_, true)) database_.execute("BEGIN IMMEDIATE");
        Statement(database_, sql).run(values...);
    } catch (const DatabaseError& error) {
        throw SystemError(fmt::format("cannot write '{}': {}. Fix that, and run the same command again to continue",
                                      path_.string(), error.what()));
    }
}

std::size_t ResultStore::number_of(const Variant& variant) {
    const auto number =
        static_cast<std::size_t>(std::ranges::find(variants_, variant.labels, &Variant::labels) - variants_.begin());
    if (number < variants_.size()) return number;
    write("INSERT INTO variants VALUES (?, ?, ?)", number, stored_text(variant.labels),
          stored_text(as_arguments(variant.overrides)));
    variants_.push_back(variant);
    return number;
}

void ResultStore::add_inputs(const InputDigests& inputs) {
    for (const auto& [file, digest] : inputs) {
        const auto [known, is_new] = inputs_.emplace(file, digest);
        if (is_new) write("INSERT OR IGNORE INTO inputs VALUES (?, ?)", file, digest);
        if (known->second == digest) continue;
        refuse(
            fmt::format("'{}' has changed since these results were made, and old and new results must not be mixed. "
                        "Undo the change, give another --out, or delete this file",
                        file));
    }
}

void ResultStore::add(const EpisodeResult& episode) {
    StoredJson metrics = StoredJson::object();
    for (const auto& [name, value] : episode.metrics) {
        metrics[name] = value;  // null unless it is finite
    }
    write("INSERT OR IGNORE INTO episodes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", episode.variant, episode.seed,
          episode.outcome, episode.reason, episode.hash, episode.sim_time, episode.wall_time, stored_text(metrics));
}

void ResultStore::add_from(const ResultStore& other, const std::function<bool(const EpisodeResult&)>& is_wanted) {
    if (other.batch_ != batch_) {
        other.refuse(fmt::format("this holds results of {}, and not of {}; leave it out", batch_in_words(other.batch_),
                                 batch_in_words(batch_)));
    }
    add_inputs(other.inputs_);
    std::vector<std::size_t> numbers(other.variants_.size());
    std::ranges::transform(other.variants_, numbers.begin(),
                           [this](const Variant& variant) { return number_of(variant); });
    other.for_each([&](EpisodeResult episode) {
        if (!is_wanted(episode)) return;
        episode.variant = numbers[episode.variant];
        add(episode);
    });
    save();
}

void ResultStore::save() {
    if (!has_unsaved_) return;
    write("COMMIT");
    has_unsaved_ = false;
}

bool ResultStore::holds(std::size_t variant, std::uint64_t seed) const {
    try {
        return Statement(database_, "SELECT 1 FROM episodes WHERE variant = ? AND seed = ?").run(variant, seed);
    } catch (const DatabaseError& error) {
        refuse_as_damaged(error);
    }
}

template <typename... Values>
void ResultStore::read(const char* clause, const std::function<void(const EpisodeResult&)>& take,
                       const Values&... values) const {
    try {
        const std::string columns = "variant, seed, outcome, reason, hash, sim_time, wall_time, metrics";
        Statement row(database_, fmt::format("SELECT {} FROM episodes {}", columns, clause).c_str());
        for (bool has_row = row.run(values...); has_row; has_row = row.next()) {
            EpisodeResult episode{static_cast<std::size_t>(row.whole(0)),
                                  static_cast<std::uint64_t>(row.whole(1)),
                                  row.text(2),
                                  row.text(3),
                                  row.text(4),
                                  row.real(5),
                                  row.real(6)};
            if (episode.variant >= variants_.size()) throw DatabaseError("an episode has no variant");
            const StoredJson metrics = StoredJson::parse(row.text(7));
            for (const auto& [name, value] : metrics.items()) {
                episode.metrics.push_back({name, value.is_number() ? static_cast<double>(value) : std::nan("")});
            }
            take(episode);
        }
    } catch (const DatabaseError& error) {
        refuse_as_damaged(error);
    } catch (const StoredJson::exception& error) {
        refuse_as_damaged(error);
    }
}

std::optional<EpisodeResult> ResultStore::find(std::size_t variant, std::uint64_t seed) const {
    std::optional<EpisodeResult> found;
    read(
        "WHERE variant = ? AND seed = ?", [&](const EpisodeResult& episode) { found = episode; }, variant, seed);
    return found;
}

void ResultStore::for_each(const std::function<void(const EpisodeResult&)>& take) const {
    read("ORDER BY variant, seed", take);
}

}  // namespace simrob::host
