#include <fstream>
#include <regex>
#include <set>

#include "engine/base/text.hpp"
#include "tests/manual/commands.hpp"

namespace lyapunov::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> manualPages() {
  const fs::path root = LYAPUNOV_SOURCE_DIR;
  std::vector pages{root / "README.md", root / "CHANGELOG.md"};
  for (const auto& entry : fs::directory_iterator(root / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  return pages;
}

/// One that ends in a backslash is joined to the next.
std::vector<std::string> linesOf(const fs::path& page) {
  std::vector<std::string> lines;
  std::ifstream in(page);
  for (std::string line; std::getline(in, line);) {
    if (!lines.empty() && lines.back().ends_with('\\')) {
      lines.back().pop_back();
      lines.back() += line;
    } else {
      lines.push_back(line);
    }
  }
  return lines;
}

/// The first group of each match, in the lines that have `clue`.
std::vector<std::string> matchesIn(const fs::path& page, std::string_view clue, const std::regex& pattern) {
  std::vector<std::string> found;
  for (const std::string& line : linesOf(page)) {
    if (line.find(clue) == std::string::npos) continue;
    for (std::sregex_iterator match(line.begin(), line.end(), pattern); match != std::sregex_iterator();
         ++match)
      found.push_back((*match)[1]);
  }
  return found;
}

/// As GitHub names headings.
std::set<std::string> anchorsOf(const fs::path& page) {
  std::set<std::string> anchors;
  for (const std::string& line : linesOf(page)) {
    if (!line.starts_with('#')) continue;
    std::string anchor = lowerCase(line.substr(line.find(' ') + 1));
    std::ranges::replace(anchor, ' ', '-');
    std::erase_if(anchor, [](unsigned char c) { return std::ispunct(c) != 0 && c != '-' && c != '_'; });
    anchors.insert(anchor);
  }
  return anchors;
}

}  // namespace

TEST_CASE("the program takes each command in the manual") {
  const std::regex command(
      R"((?:^ +(?:\$ |mpirun -n \d+ )?|^|`)(?:lyapunov|lyapunov-mpi|scripts/run) ((?!explore)[a-z]+\b[^`]*))");
  int count = 0;
  for (const fs::path& page : manualPages()) {
    INFO(page);
    for (const std::string& line : matchesIn(page, " ", command)) {
      // NAME stands for each row of a table.
      checkTaken(std::regex_replace(line, std::regex(" NAME "), " henon "));
      ++count;
    }
  }
  CHECK(count > 100);
}

TEST_CASE("each link in the manual leads somewhere, and each page and picture is linked") {
  const std::regex link(R"(\]\(([^):]+)\))");
  std::set<fs::path> linked;
  for (const fs::path& page : manualPages()) {
    for (const std::string& target : matchesIn(page, "](", link)) {
      INFO(page << " links to " << target);
      const std::vector<std::string_view> parts = split(target, '#');
      const fs::path file = parts[0].empty() ? page : page.parent_path() / parts[0];
      CHECK(fs::exists(file));
      if (parts.size() > 1) CHECK(anchorsOf(file).contains(std::string(parts[1])));
      if (file != page) linked.insert(file.lexically_normal());
    }
  }
  for (const auto& entry : fs::recursive_directory_iterator(fs::path(LYAPUNOV_SOURCE_DIR) / "docs")) {
    INFO(entry.path());
    if (entry.path().extension() == ".md" || entry.path().parent_path().filename() == "images")
      CHECK(linked.contains(entry.path().lexically_normal()));
  }
}

TEST_CASE("the manual mentions each option") {
  const std::regex option("(--[a-z0-9-]+)");
  // It writes -o, and "--c to --f".
  std::set<std::string> mentioned{"SCENE", "--output", "--d", "--e"};
  for (const fs::path& page : manualPages()) {
    if (page.filename() == "CHANGELOG.md") continue;
    for (const std::string& name : matchesIn(page, "--", option)) mentioned.insert(name);
  }
  for (const Command& command : commandLineProgram().commands) {
    for (const Option& known : command.options) {
      INFO(command.name << " " << known.name);
      CHECK(mentioned.contains(known.name));
    }
  }
}

}  // namespace lyapunov::test
