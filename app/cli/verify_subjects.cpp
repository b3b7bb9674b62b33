#include "app/cli/verify_subjects.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/formats/formats.hpp"
#include "engine/formats/png.hpp"

namespace lyapunov {
namespace {

bool isFieldFile(const std::string& name) { return extensionOf(name) == ".npy"; }

bool isPngWithScene(const std::string& name) {
  if (extensionOf(name) != ".png") return false;
  InputFile file(name);
  return pngFormat.readScene(file).has_value();
}

}  // namespace

std::vector<VerifySubject> subjectsToVerify(const Arguments& arguments) {
  std::vector<std::string> goldens = arguments.all("--against");
  const std::vector<std::string> words = arguments.all("SCENE");
  // A shell turns `--against *.png` into one value and many words, so a picture is a golden too, unless a
  // field needs it as its scene.
  const bool fields = std::ranges::any_of(goldens, isFieldFile) || std::ranges::any_of(words, isFieldFile);
  std::optional<std::string> scene;
  for (const std::string& word : words) {
    if (!goldens.empty() && (fields ? isFieldFile(word) : carriesScene(word))) {
      goldens.push_back(word);
    } else if (scene) {
      throw badInput("{} and {} would both be the scene; give one, and put --against before each golden file",
                     *scene, word);
    } else {
      scene = word;
    }
  }
  if (goldens.empty()) return {{.sceneFile = scene}};

  const bool overridden = scene ? !carriesScene(*scene) : arguments.has("--preset");
  // A picture also lends its scene to goldens that have none.
  if (!scene && !overridden && !fields && !words.empty()) scene = words.front();
  std::vector<VerifySubject> subjects;
  subjects.reserve(goldens.size());
  for (const std::string& golden : goldens)
    subjects.push_back({golden, !overridden && isPngWithScene(golden) ? golden : scene});
  return subjects;
}

}  // namespace lyapunov
