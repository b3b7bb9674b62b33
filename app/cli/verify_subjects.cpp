#include "app/cli/verify_subjects.hpp"

#include <algorithm>
#include <filesystem>

#include "app/cli/wildcard.hpp"
#include "app/program/render_options.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/formats.hpp"
#include "engine/measure/golden.hpp"

namespace lyapunov {
namespace {

bool isFieldFile(const std::string& name) { return extensionOf(name) == ".npy"; }

bool isFolder(const std::filesystem::path& name) {
  std::error_code absent;
  return std::filesystem::is_directory(name, absent);
}

bool isPresent(const std::filesystem::path& path) {
  std::error_code absent;
  return std::filesystem::exists(path, absent);
}

std::string lackOfScene(const std::string& golden) {
  return fmt::format("{} has no scene; put {} beside it", golden,
                     std::filesystem::path(golden).replace_extension(".toml").filename().string());
}

VerifySubject subjectFound(const std::string& golden) {
  VerifySubject subject{.golden = golden, .inFolder = true};
  try {
    subject.sceneFile = hasOwnScene(golden) ? golden : sceneBeside(golden);
    if (!subject.sceneFile) subject.problem = lackOfScene(golden);
  } catch (const Error& error) {
    subject.problem = messageOf(error);
  }
  return subject;
}

/// As `--diff` names them, in this run or an earlier one.
bool isNamedAsDifference(const std::filesystem::path& path, const std::string& differences) {
  std::error_code absent;
  if (std::filesystem::equivalent(path, differences, absent)) return true;
  const std::string name = path.filename().string();
  const auto endsName = [&](std::string_view ending) { return name.ends_with(ending); };
  const std::size_t dash = name.find('-', name.rfind('.', name.rfind('.') - 1));
  return std::ranges::any_of(std::array{"-expected.png", "-actual.png", "-difference.png"}, endsName) &&
         (std::filesystem::equivalent(path.parent_path(), differences, absent) ||
          (dash != std::string::npos && isGoldenName(name.substr(0, dash))));
}

/// Sorted. Hidden files are passed over, and so are pictures of differences, which never have a scene.
std::vector<VerifySubject> goldensBelow(const std::string& folder, const std::string& differences) try {
  std::vector<VerifySubject> subjects;
  using Walk = std::filesystem::recursive_directory_iterator;
  for (Walk walk(folder, std::filesystem::directory_options::follow_directory_symlink); walk != Walk();
       ++walk) {
    const std::filesystem::path& path = walk->path();
    if (path.filename().string().starts_with('.')) {
      walk.disable_recursion_pending();
    } else if (isGoldenName(path) && !isFolder(path)) {
      const std::string name = path.generic_string();
      VerifySubject subject = subjectFound(name);
      if (subject.problem != lackOfScene(name) || !isNamedAsDifference(path, differences))
        subjects.push_back(std::move(subject));
    }
  }
  std::ranges::sort(subjects, {}, &VerifySubject::golden);
  return subjects;
} catch (const std::filesystem::filesystem_error& error) {
  throw badInput("--against: cannot list all of {}: {}", folder, error.code().message());
}

/// The files and folders to compare with, and the scene that was named for them.
struct NamedGoldens {
  std::vector<std::string> goldens;
  std::optional<std::string> scene;
  bool overridden = false;  ///< Even goldens that have scenes take that one, or the preset.
};

NamedGoldens namedGoldens(const Arguments& arguments) {
  NamedGoldens named{arguments.all("--against")};
  auto& [goldens, scene, overridden] = named;
  const std::vector<std::string> words = arguments.all("SCENE");
  // A shell turns `--against *.png` into one value and many words, so a picture is a golden too, unless a
  // field needs it as its scene.
  const bool fields = std::ranges::any_of(goldens, isFieldFile) || std::ranges::any_of(words, isFieldFile);
  for (const std::string& word : words) {
    if (!goldens.empty() && (isFolder(word) || (fields ? isFieldFile(word) : isGoldenName(word)))) {
      goldens.push_back(word);
    } else if (scene) {
      throw badInput("{} and {} would both be the scene; give one, and put --against before each golden file",
                     *scene, word);
    } else {
      scene = word;
    }
  }
  overridden = scene ? !carriesScene(*scene) : arguments.has("--preset");
  // A picture also lends its scene to goldens that have none, but not to replace them.
  if (!scene && !overridden && !fields && !words.empty() && !isFolder(words.front()) &&
      !arguments.has("--update"))
    scene = words.front();
  return named;
}

VerifySubject subjectNamed(const std::string& golden, const NamedGoldens& named, const Arguments& arguments) {
  const bool updates = arguments.has("--update");
  if (!isPresent(golden) && !(updates && isGoldenName(golden)))
    throw badInput("--against: there is no file or folder {}", golden);
  if (!isGoldenName(golden))
    throw badInput("--against: {} is not a folder, a PNG, a TIFF or a NumPy file", golden);
  if (!named.overridden && isPresent(golden) && hasOwnScene(golden)) return {golden, golden};
  if (named.overridden || named.scene) return {golden, named.scene};

  const bool described = std::ranges::any_of(sceneOptions(), [&](const Option& option) {
    return option.name != "SCENE" && arguments.has(option.name);
  });
  const std::optional<std::string> beside = described && !updates ? std::nullopt : sceneBeside(golden);
  if (!beside && updates) throw badInput("--update: {}, or name a scene", lackOfScene(golden));
  return {golden, beside};
}

}  // namespace

std::optional<std::string> sceneBeside(const std::string& golden) {
  for (const std::string_view extension : {".toml", ".png", ".tif", ".tiff"}) {
    std::string name = std::filesystem::path(golden).replace_extension(extension).string();
    if (isPresent(name) && (extension == ".toml" || (isFieldFile(golden) && hasOwnScene(name)))) return name;
  }
  return std::nullopt;
}

bool hasOwnScene(const std::string& name) {
  if (!carriesScene(name)) return false;
  InputFile file(name);
  return outputFormatOf(name).readScene(file).has_value();
}

std::vector<VerifySubject> subjectsToVerify(const Arguments& arguments) {
  const NamedGoldens named = namedGoldens(arguments);
  if (named.goldens.empty()) return {{.sceneFile = named.scene}};
  std::vector<VerifySubject> subjects;
  for (const std::string& golden : named.goldens) {
    refuseWildcard("--against", golden);
    if (!isFolder(golden)) {
      subjects.push_back(subjectNamed(golden, named, arguments));
      continue;
    }
    if (named.overridden) {
      throw badInput("--against: the goldens in {} bring their own scenes; leave out {}", golden,
                     named.scene.value_or("--preset"));
    }
    const std::vector<VerifySubject> found = goldensBelow(golden, arguments.text("--diff").value_or(""));
    if (found.empty())
      subjects.push_back({.golden = golden, .inFolder = true, .problem = "the folder has no golden in it"});
    subjects.insert(subjects.end(), found.begin(), found.end());
  }
  return subjects;
}

}  // namespace lyapunov
