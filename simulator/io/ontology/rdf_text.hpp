// What is found out from an ontology's text before Raptor sees it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/model/errors.hpp"

namespace simrob::host::ontology {

inline constexpr std::size_t longest_iri = 2000;  // bytes

enum class Syntax { rdf_xml, turtle };

/// Without a byte order mark, and with "\n" at the end of each line.
std::string plain_text(const std::string& bytes);

/// By the text, since Protégé saves every syntax as .owl. It refuses the other syntaxes of OWL.
Syntax detect_syntax(std::string_view text, const Location& file);

/// Refuses entities that stand for a file or for other entities, and what would take Raptor too long.
void check_xml(std::string_view text, const Location& file);

/// Turtle from the start of a statement, up to a line that ends one.
struct TurtleBlock {
    std::string_view text;
    int first_line = 1;

    /// The first line that has a name with this local part, or else `first_line`.
    int line_of(std::string_view local_name) const;
};

/// It refuses statements that are too long or nested too deeply.
std::vector<TurtleBlock> split_turtle(std::string_view text, const Location& file);

}  // namespace simrob::host::ontology
