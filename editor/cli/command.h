// What a subcommand of `motes` is. Each has a file of its own and a row in main.cpp's table.
#pragma once

#include <optional>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "files/policy.h"

namespace motes::cli {

class Arguments;

enum class Exit { Done = 0, BadInput = 1, BadUsage = 2 };

/// Thrown for a wrong command line. `main` prints it and exits with BadUsage.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Option {
  std::string_view name;   ///< Without dashes.
  std::string_view value;  ///< Such as "X,Y,Z". Empty for a switch.
  std::string_view help;
  char letter = 0;  ///< Its short form, if it has one.
};

inline constexpr Option kForceOption{
    "force", "", "Also replaces a file that this command didn't make, or that has changed since; but never an input."};

enum class Files { None, One, Many };

struct Command {
  std::string_view name;
  Files files = Files::One;
  std::string_view summary;  ///< One line.
  std::string_view example;  ///< What follows "motes NAME".
  std::vector<Option> options{};
  Exit (*run)(const Arguments&) = nullptr;
};

Command bakeCommand();
Command benchCommand();
Command checkCommand();
Command formatCommand();
Command importCommand();
Command referenceCommand();
Command renderCommand();
Command schemaCommand();
Command shareCommand();
Command simulateCommand();

/// A result, to standard output.
void print(std::string_view text);
/// A line to standard error.
void printProblem(std::string_view line);
/// To standard error, one on each line. Returns whether any is an error.
bool printDiagnostics(std::span<const Diagnostic> diagnostics);
/// Prints the error if there is one, with the way out, and returns whether there is.
bool printWriteError(const std::optional<files::WriteError>& error);

}  // namespace motes::cli
