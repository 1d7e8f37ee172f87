// The `motes` command: the editor's headless side.
#include <algorithm>
#include <cstdio>
#include <new>
#include <utility>

#include "authoring/text.h"
#include "cli/arguments.h"
#include "cli/command.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>

#include <QCoreApplication>
#endif

namespace motes::cli {
namespace {

std::vector<Command> commands() {
  return {
      checkCommand(), simulateCommand(), renderCommand(), importCommand(), bakeCommand(),
      shareCommand(), benchCommand(),    formatCommand(), schemaCommand(), referenceCommand(),
  };
}

/// A term, and its help in a column that wraps.
std::string helpRow(const std::string& term, std::string_view help, std::size_t column) {
  constexpr std::size_t kWidth = 100;
  std::string text, line = "  " + term;
  if (line.size() + 2 > column) text = std::exchange(line, {}) + '\n';
  line.resize(column, ' ');
  while (line.size() + help.size() > kWidth) {
    const std::size_t space = help.rfind(' ', kWidth - line.size());
    if (space == std::string_view::npos) break;
    text.append(line).append(help.substr(0, space)).append("\n");
    help.remove_prefix(space + 1);
    line.assign(column, ' ');
  }
  return text.append(line).append(help).append("\n");
}

std::string overview(std::span<const Command> all) {
  std::string text =
      "Usage: motes COMMAND [OPTIONS]\n\nChecks, plays and renders particle effects, with no display.\n\n";
  text += "Commands:\n";
  for (const Command& command : all) text += helpRow(std::string(command.name), command.summary, 14);
  return text +
         "\n`motes COMMAND --help` lists a command's options, and `motes --version` gives the release.\n"
         "Exit status: 0 done, 1 bad input, 2 bad usage.\n";
}

std::string help(const Command& command) {
  constexpr std::size_t kColumn = 30;
  const std::string invocation = "motes " + std::string(command.name);
  std::string text = "Usage: " + invocation;
  if (command.files != Files::None) text += command.files == Files::One ? " FILE" : " FILE...";
  text.append(command.options.empty() ? "" : " [OPTIONS]").append("\n\n").append(command.summary);
  text += "\n\nOptions:\n";
  for (const Option& option : command.options) {
    std::string term = option.letter != 0 ? std::string{'-', option.letter, ',', ' '} : "";
    text += helpRow(term.append("--").append(option.name).append(" ").append(option.value), option.help, kColumn);
  }
  text += helpRow("-h, --help", "Prints this.", kColumn);
  return text.append("\nExample:\n  ").append(invocation).append(" ").append(command.example).append("\n");
}

bool asksForHelp(const std::string& word) { return word == "--help" || word == "-h"; }

const Command& findCommand(std::span<const Command> all, const std::string& name) {
  std::vector<std::string_view> names;
  names.reserve(all.size());
  for (const Command& command : all) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  throw UsageError("unknown command " + inQuotes(name) + suggestion(name, names));
}

Exit run(std::span<const std::string> words, const Catalog& catalog) {
  const std::vector<Command> all = commands();
  if (words.empty()) {
    printProblem(overview(all));
    return Exit::BadUsage;
  }
  std::string invocation = "motes";
  try {
    if (words[0] == "--version") {
      print("motes " MOTES_VERSION "\n");
    } else if (asksForHelp(words[0]) || words[0] == "help") {
      print(words.size() > 1 ? help(findCommand(all, words[1])) : overview(all));
    } else if (const Command& command = findCommand(all, words[0]); std::ranges::any_of(words, asksForHelp)) {
      print(help(command));
    } else {
      invocation += ' ' + words[0];
      return command.run(Arguments(command, words.subspan(1), catalog));
    }
    return Exit::Done;
  } catch (const UsageError& error) {
    printProblem(invocation + ": " + error.what() + "\nSee `" + invocation + " --help`.");
    return Exit::BadUsage;
  } catch (const std::bad_alloc&) {
    printProblem(invocation + ": error: out of memory");
    return Exit::BadInput;
  }
}

}  // namespace
}  // namespace motes::cli

int main(int argc, char** argv) {
  using namespace motes::cli;
#ifdef _WIN32
  // There argv is not UTF-8, and text mode would change the canonical line ends.
  const QCoreApplication application(argc, argv);
  std::vector<std::string> words;
  for (const QString& word : QCoreApplication::arguments().mid(1)) words.push_back(word.toStdString());
  _setmode(_fileno(stdout), _O_BINARY);
#else
  const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
#endif
  const Exit exit = run(words, motes::builtinCatalog());
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    printProblem("motes: error: the output could not be written");
    return static_cast<int>(Exit::BadInput);
  }
  return static_cast<int>(exit);
}
