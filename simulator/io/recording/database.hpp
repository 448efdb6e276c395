// SQLite, with ownership and exceptions.
#pragma once

#include <cstdint>
#include <cstring>
#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace simrob::host {

/// Whoever opened the file knows whether that is bad input or a failure of the system.
class DatabaseError : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

/// Whether the file starts as every SQLite file does.
bool is_database_file(const std::filesystem::path& path);
/// What kind of file its header says that it is; 0 if it is no database.
std::int64_t application_id_of(const std::filesystem::path& path);

class Database {
public:
    /// The file must exist. It is opened for writing where that is allowed, which lets SQLite undo a half-made change.
    explicit Database(const std::filesystem::path& path);

    void execute(const std::string& sql);
    /// False, at once, if a reader is in the way. The transaction then stays open.
    bool try_to_commit();

private:
    friend class Statement;
    std::shared_ptr<sqlite3> handle_;
};

class Statement {
public:
    Statement(const Database& database, const char* sql);

    /// Runs it once, with a value for each `?`. A vector of plain numbers or structs becomes a blob.
    /// Returns whether it gave a row.
    template <typename... Values>
    bool run(const Values&... values) {
        [[maybe_unused]] int place = 0;
        (bind(++place, values), ...);
        return next();
    }

    /// Moves to the next row. Without one it returns false, and starts again at the next call.
    bool next();
    /// Starts again with a value for its one `?`. Until its next row it holds no lock on the file.
    void restart(std::int64_t value);

    // Of the current row.
    std::int64_t whole(int column) const;
    double real(int column) const;
    std::string text(int column) const { return std::string(bytes(column)); }
    template <typename Item>
    std::vector<Item> items(int column) const {
        const std::string_view blob = bytes(column);
        if (blob.size() % sizeof(Item) != 0) throw DatabaseError("a list of numbers is cut short");
        std::vector<Item> list(blob.size() / sizeof(Item));
        if (!list.empty()) std::memcpy(list.data(), blob.data(), blob.size());
        return list;
    }

private:
    std::string_view bytes(int column) const;

    // They do not copy, so the values must last until `next`.
    void bind_whole(int place, std::int64_t value);
    void bind(int place, double value);
    void bind(int place, std::string_view text);
    void bind(int place, std::span<const std::byte> blob);
    void bind(int place, std::integral auto value) { bind_whole(place, static_cast<std::int64_t>(value)); }
    template <typename Item>
    void bind(int place, const std::vector<Item>& list) {
        bind(place, std::as_bytes(std::span(list)));
    }

    std::shared_ptr<sqlite3> database_;
    std::shared_ptr<sqlite3_stmt> handle_;
};

}  // namespace simrob::host
