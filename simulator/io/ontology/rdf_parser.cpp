#include "io/ontology/rdf_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <optional>

#include "io/ontology/raptor_library.hpp"
#include "io/ontology/rdf_text.hpp"

namespace simrob::host::ontology {

#ifdef SIMROB_RAPTOR

namespace {

constexpr std::size_t most_file_bytes = 16'000'000;
constexpr std::size_t most_triples = 200'000;
constexpr std::size_t most_term_bytes = 64'000'000;  // prefixes let a short file hold long IRIs

/// What the files have come to so far.
struct Totals {
    std::size_t file_bytes = 0;
    std::size_t triples = 0;
    std::size_t term_bytes = 0;
};

const unsigned char* as_bytes(const char* text) {
    return reinterpret_cast<const unsigned char*>(text);
}

std::string_view as_chars(const unsigned char* bytes, std::size_t size) {
    return {reinterpret_cast<const char*>(bytes), size};
}

Node node_of_uri(raptor_uri* uri) {
    static const auto& as_string = SIMROB_RAPTOR_CALL(uri_as_counted_string);
    std::size_t size = 0;
    const unsigned char* bytes = as_string(uri, &size);
    return node_of_iri(as_chars(bytes, size));
}

class FileParser {
public:
    /// `number` keeps its blank nodes apart from those of other files.
    FileParser(Location file, std::size_t number, Graph& graph, Totals& totals)
        : file_(std::move(file)), number_(number), graph_(graph), totals_(totals) {}

    void parse(std::string_view text) {
        const bool is_xml = detect_syntax(text, file_) == Syntax::rdf_xml;
        if (is_xml) check_xml(text, file_);
        if (!is_xml) blocks_ = split_turtle(text, file_);
        syntax_name_ = is_xml ? "RDF/XML" : "Turtle";

        static std::mutex mutex;
        const std::scoped_lock lock(mutex);
        current = this;
        const std::unique_ptr<raptor_parser, void (*)(raptor_parser*)> parser(
            SIMROB_RAPTOR_CALL(new_parser)(world(), is_xml ? "rdfxml" : "turtle"), &SIMROB_RAPTOR_CALL(free_parser));
        if (!parser) throw SystemError(fmt::format("this Raptor cannot parse {}; install another", syntax_name_));
        parser_ = parser.get();
        start();
        const bool failed = SIMROB_RAPTOR_CALL(parser_parse_chunk)(parser_, as_bytes(text.data()), text.size(), 1) != 0;
        if (error_) throw InputError(error_->first, error_->second);
        if (failed) throw InputError(here(), syntax_message("it cannot be parsed"));
    }

private:
    /// One for the process, and never freed: that would shut libxml2 down under a program that hosts this library.
    static raptor_world* world() {
        static raptor_world* const shared = [] {
            raptor_world* made = SIMROB_RAPTOR_CALL(new_world_internal)(RAPTOR_VERSION);
            if (made == nullptr) throw SystemError("Raptor does not start; install it again");
            SIMROB_RAPTOR_CALL(world_set_flag)(made, RAPTOR_WORLD_FLAG_LIBXML_GENERIC_ERROR_SAVE, 0);
            SIMROB_RAPTOR_CALL(world_set_flag)(made, RAPTOR_WORLD_FLAG_LIBXML_STRUCTURED_ERROR_SAVE, 0);
            SIMROB_RAPTOR_CALL(world_set_flag)(made, RAPTOR_WORLD_FLAG_WWW_SKIP_INIT_FINISH, 1);
            SIMROB_RAPTOR_CALL(world_set_log_handler)
            (made, nullptr, [](void*, raptor_log_message* log) { current->note(*log); });
            // Raptor would number blank nodes genid1, genid2 and so on, which are Protégé's labels for other ones.
            std::string prefix = "#";
            SIMROB_RAPTOR_CALL(world_set_generate_bnodeid_parameters)(made, prefix.data(), 1);
            return made;
        }();
        return shared;
    }

    void start() {
        SIMROB_RAPTOR_CALL(parser_set_option)(parser_, RAPTOR_OPTION_NO_NET, nullptr, 1);
        SIMROB_RAPTOR_CALL(parser_set_option)(parser_, RAPTOR_OPTION_NO_FILE, nullptr, 1);
        SIMROB_RAPTOR_CALL(parser_set_option)(parser_, RAPTOR_OPTION_LOAD_EXTERNAL_ENTITIES, nullptr, 0);
        SIMROB_RAPTOR_CALL(parser_set_statement_handler)
        (parser_, this, [](void* self, raptor_statement* triple) { static_cast<FileParser*>(self)->add(*triple); });
        const std::unique_ptr<raptor_uri, void (*)(raptor_uri*)> base(
            SIMROB_RAPTOR_CALL(new_uri)(world(), as_bytes("file:///ontology")), &SIMROB_RAPTOR_CALL(free_uri));
        if (SIMROB_RAPTOR_CALL(parser_parse_start)(parser_, base.get()) != 0)
            throw SystemError("Raptor's parser does not start");
    }

    std::string syntax_message(std::string_view cause) const {
        cause = cause.substr(0, cause.find('\n'));
        return fmt::format("this is not valid {}: {:.200}; correct it, or save it again from Protégé", syntax_name_,
                           cause.substr(0, cause.find_last_not_of(". !") + 1));
    }

    Location here() const {
        static const auto& locator_of = SIMROB_RAPTOR_CALL(parser_get_locator);
        return {file_.source, std::max(locator_of(parser_)->line, 0), true};
    }

    /// For a triple of Turtle, Raptor gives the last line of its statement, which may be a whole class.
    Location location_of(const Node& mentioned) const {
        Location location = here();
        const auto next = std::ranges::upper_bound(blocks_, location.line, {}, &TurtleBlock::first_line);
        if (next != blocks_.begin()) location.line = std::prev(next)->line_of(local_name(mentioned));
        return location;
    }

    /// An exception may not pass through Raptor.
    void stop(const Location& location, const std::string& message) {
        if (!error_) error_.emplace(location, message);
        SIMROB_RAPTOR_CALL(parser_parse_abort)(parser_);
    }

    void note(const raptor_log_message& log) {
        if (log.level < RAPTOR_LOG_LEVEL_ERROR || parser_ == nullptr) return;
        Location location = here();
        if (log.locator != nullptr && log.locator->line > 0) location.line = log.locator->line;
        stop(location, syntax_message(log.text));
    }

    Term term_of(const raptor_term& term) const {
        if (term.type == RAPTOR_TERM_TYPE_URI) return {node_of_uri(term.value.uri)};
        if (term.type == RAPTOR_TERM_TYPE_BLANK)
            return {fmt::format("_:{}.{}", number_, as_chars(term.value.blank.string, term.value.blank.string_len))};
        const raptor_term_literal_value& literal = term.value.literal;
        return {std::string(as_chars(literal.string, literal.string_len)), true,
                literal.datatype != nullptr ? node_of_uri(literal.datatype) : ""};
    }

    void add(const raptor_statement& triple) {
        if (error_) return;
        const Node subject = term_of(*triple.subject).text;
        Statement statement{term_of(*triple.predicate).text, term_of(*triple.object)};
        Term& object = statement.object;
        object.location = location_of(statement.predicate == "owl:onProperty" ? object.text : statement.predicate);
        totals_.term_bytes += subject.size() + statement.predicate.size() + object.text.size() + object.datatype.size();
        if (++totals_.triples > most_triples || totals_.term_bytes > most_term_bytes) {
            stop(object.location, fmt::format("the ontology is larger than the limit of {} triples or {} MB of names "
                                              "and values; keep the town in a file of its own",
                                              most_triples, most_term_bytes / 1'000'000));
        }
        if (std::max(subject.size(), object.is_literal ? 0 : object.text.size()) > longest_iri)
            stop(object.location, "this IRI is too long; shorten it");
        graph_.add(subject, std::move(statement));
    }

    static inline FileParser* current = nullptr;  ///< the one that holds the lock

    Location file_;
    std::size_t number_;
    Graph& graph_;
    Totals& totals_;
    const char* syntax_name_ = "";
    raptor_parser* parser_ = nullptr;
    std::vector<TurtleBlock> blocks_;
    std::optional<std::pair<Location, std::string>> error_;
};

}  // namespace

bool can_parse_rdf() {
    return true;
}

Graph parse_rdf(const std::vector<Value>& paths, FileSource& files) {
    Graph graph;
    Totals totals;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const std::string bytes = files.read(paths[i].as_path(), paths[i].location);
        totals.file_bytes += bytes.size();
        if (totals.file_bytes > most_file_bytes) {
            paths[i].fail(fmt::format("this is more than the limit of {} MB; keep the town in a file of its own",
                                      most_file_bytes / 1'000'000));
        }
        FileParser(Location::in_file(paths[i].as_path()), i, graph, totals).parse(plain_text(bytes));
    }
    return graph;
}

#else

bool can_parse_rdf() {
    return false;
}

Graph parse_rdf(const std::vector<Value>& paths, FileSource& /*files*/) {
    paths.front().fail(
        "this SimRob was built without Raptor, which reads ontologies; install libraptor2-dev and build it again, or "
        "write the town's `places`, `profiles` and `people` in the scenario");
}

#endif

}  // namespace simrob::host::ontology
