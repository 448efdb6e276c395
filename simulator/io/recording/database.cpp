#include "io/recording/database.hpp"

#include <sqlite3.h>

#include <fstream>
#include <system_error>

namespace simrob::host {
namespace {

constexpr int patience_ms = 5000;  // for another process that is using the file

void check_result(int result, sqlite3* database) {
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE) return;
    if (result == SQLITE_BUSY) throw DatabaseError("another program has it open and locked");
    const int system_error = result == SQLITE_IOERR || result == SQLITE_CANTOPEN ? sqlite3_system_errno(database) : 0;
    throw DatabaseError(system_error != 0 ? std::generic_category().message(system_error) : sqlite3_errmsg(database));
}

}  // namespace

bool is_database_file(const std::filesystem::path& path) {
    std::error_code ignored;
    std::string start(15, '\0');
    return is_regular_file(path, ignored) &&
           std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)) && start == "SQLite format 3";
}

std::int64_t application_id_of(const std::filesystem::path& path) {
    if (!is_database_file(path)) return 0;
    constexpr int offset = 68;  // it is stored big-endian
    std::ifstream file(path, std::ios::binary);
    file.seekg(offset);
    std::int64_t id = 0;
    for (int byte = 0; byte < 4; ++byte) {
        id = 256 * id + file.get();
    }
    return id;
}

Database::Database(const std::filesystem::path& path) {
    sqlite3* opened = nullptr;
    // Absolute, since SQLite gives ":memory:" and "file:" meanings of their own.
    const int result =
        sqlite3_open_v2(std::filesystem::absolute(path).string().c_str(), &opened, SQLITE_OPEN_READWRITE, nullptr);
    handle_.reset(opened, sqlite3_close_v2);
    check_result(result, opened);
    sqlite3_busy_timeout(opened, patience_ms);
    // The file may be someone else's, and a view could make a query run for ever.
    sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
}

void Database::execute(const std::string& sql) {
    sqlite3_busy_timeout(handle_.get(), patience_ms);
    check_result(sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr), handle_.get());
}

bool Database::try_to_commit() {
    sqlite3_busy_timeout(handle_.get(), 0);
    const int result = sqlite3_exec(handle_.get(), "COMMIT", nullptr, nullptr, nullptr);
    if (result == SQLITE_BUSY) return false;  // and stays impatient, or each page that it spills would wait
    check_result(result, handle_.get());
    return true;
}

Statement::Statement(const Database& database, const char* sql) : database_(database.handle_) {
    sqlite3_stmt* prepared = nullptr;
    check_result(sqlite3_prepare_v2(database_.get(), sql, -1, &prepared, nullptr), database_.get());
    handle_.reset(prepared, sqlite3_finalize);
}

bool Statement::next() {
    const int result = sqlite3_step(handle_.get());
    if (result == SQLITE_ROW) return true;
    check_result(result, database_.get());
    sqlite3_reset(handle_.get());
    return false;
}

void Statement::restart(std::int64_t value) {
    sqlite3_reset(handle_.get());
    bind_whole(1, value);
}

std::int64_t Statement::whole(int column) const {
    return sqlite3_column_int64(handle_.get(), column);
}

double Statement::real(int column) const {
    return sqlite3_column_double(handle_.get(), column);
}

std::string_view Statement::bytes(int column) const {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

void Statement::bind_whole(int place, std::int64_t value) {
    check_result(sqlite3_bind_int64(handle_.get(), place, value), database_.get());
}

void Statement::bind(int place, double value) {
    check_result(sqlite3_bind_double(handle_.get(), place, value), database_.get());
}

void Statement::bind(int place, std::string_view text) {
    check_result(sqlite3_bind_text64(handle_.get(), place, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8),
                 database_.get());
}

void Statement::bind(int place, std::span<const std::byte> blob) {
    check_result(sqlite3_bind_blob64(handle_.get(), place, blob.data(), blob.size(), SQLITE_STATIC), database_.get());
}

}  // namespace simrob::host
