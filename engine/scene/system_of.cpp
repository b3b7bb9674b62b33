#include "engine/scene/system_of.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numbers>

#include "engine/base/text.hpp"
#include "engine/formula/names.hpp"
#include "engine/scene/axes.hpp"
#include "engine/scene/volume.hpp"

namespace lyapunov {
namespace {

using formula::Source;

bool hasOnlyRatesForAxes(const Scene& scene) {
  return scene.axes.a.kind <= NumberName::Kind::Rate && scene.axes.b.kind <= NumberName::Kind::Rate &&
         depthOf(scene).value_or(NumberName()).kind <= NumberName::Kind::Rate;
}

bool isPlain(const Scene& scene) {
  return scene.forcing == Forcing::Cyclic && scene.show == Show::Exponent && scene.starts.empty() &&
         hasOnlyRatesForAxes(scene);
}

/// The name as a product, if it is a variable or the time beside a letter or a known name, as in ax.
std::optional<std::string> productMeant(const formula::Syntax& syntax, std::string_view name,
                                        const std::vector<std::string_view>& known) {
  const auto varies = [&](std::string_view part) {
    return std::ranges::count(syntax.variables, part) > 0 || (syntax.flow && part == "t");
  };
  const auto isFactor = [&](std::string_view part) {
    return std::ranges::count(known, part) > 0 ||
           (part.size() == 1 && std::isalpha(static_cast<unsigned char>(part[0])) != 0);
  };
  for (std::size_t length = 1; length < name.size(); ++length) {
    const std::string_view left = name.substr(0, length);
    const std::string_view right = name.substr(length);
    if (isFactor(left) && isFactor(right) && (varies(left) || varies(right)))
      return fmt::format("{}*{}", left, right);
  }
  return {};
}

Error valueMissing(const Scene& scene, const formula::Syntax& syntax, const std::string& name, int column) {
  if (name == "rx" || name == "xr")
    return badFormula(column, "'{}' has no value; to multiply, write r*x", name);
  std::vector<std::string_view> known{"r", "pi"};
  known.insert(known.begin(), syntax.variables.begin(), syntax.variables.end());
  for (const auto& parameter : scene.parameters) {
    if (parameter.first.find_first_of("{}") == std::string::npos) known.push_back(parameter.first);
  }
  if (const auto product = productMeant(syntax, name, known)) {
    return badFormula(column, "'{}' has no value", name)
        .advise("to multiply, write " + *product + ", or else give it one, as in {}",
                {{"param", name + "=1"}});
  }
  const auto near = nearName(name, known);
  std::string hint = near ? fmt::format(", or use the nearest name, {}", *near) : "";
  if (name == "e") hint = ", or write exp(1) for Euler's number";
  if (name == "n" || name == "t")
    hint = syntax.flow ? ", or use t for a flow's time" : ", or use n for a map's step number";
  return badFormula(column, "'{}' has no value", name)
      .advise("give it one, as in {}" + hint, {{"param", name + "=1"}});
}

Error rateAsParameter(const Amount& amount) {
  const auto* range = std::get_if<Range>(&amount);
  const std::string value = range != nullptr ? fmt::format("{}:{}", range->from, range->to)
                                             : fmt::to_string(std::get<double>(amount));
  return badSetting("param", "r is the pattern's rate, and not a parameter")
      .advise("give {} {}", {{"pattern", "A"}, {"a", value}});
}

/// Binds the names of a system and of its starts.
class Binder {
 public:
  explicit Binder(const Scene& scene) : scene_(scene), system_{.syntax = syntaxOf(scene)} {}

  formula::System run() {
    formula::Syntax& syntax = system_.syntax;
    system_.usesRate = syntax.has(formula::Kind::Rate);
    for (const formula::Term& term : syntax.terms) {
      if (term.kind == formula::Kind::Parameter && term.index == std::ssize(system_.sources)) {
        system_.sources.push_back(sourceNamed(syntax, term, false));
      }
    }
    if (!syntax.has(formula::Kind::Variable)) {
      throw badFormula(1, "it has no {}, so every slope is zero; write a map such as r*x*(1-x)",
                       fmt::join(syntax.variables, " or "));
    }
    for (const std::string& variable : syntax.variables) addStart(variable);
    refuseUnused();
    if (syntax.flow) system_.timeStep = scene_.timeStep > 0 ? scene_.timeStep : usualTimeStep;
    return std::move(system_);
  }

 private:
  Source sourceNamed(const formula::Syntax& syntax, const formula::Term& term, bool inStart) {
    const std::string& name = syntax.parameters[term.index];
    const int column = term.column;
    const NumberName parameter{NumberName::Kind::Parameter, name};
    if (amountOf(scene_, parameter) != Amount()) {
      used_.push_back(name);
      return sourceOf(scene_, parameter);
    }
    if (name == "e" && formula::meansEulersNumber(syntax)) return {.constant = std::numbers::e};
    if (inStart && name.size() == 1 && name[0] >= 'A' && name[0] < 'A' + letterCount)
      return sourceOf(scene_, NumberName::rate(name[0]));
    if (!inStart && name == (system_.syntax.flow ? "t" : "n"))
      return {system_.syntax.flow ? Source::Kind::Time : Source::Kind::Step};
    if (inStart && std::ranges::count(system_.syntax.variables, name) > 0) {
      throw badFormula(column, "{} is a variable; a start can use parameters and rates", name);
    }
    throw valueMissing(scene_, system_.syntax, name, column);
  }

  void addTerm(formula::Term term, const Source& source) {
    if (term.kind == formula::Kind::Parameter) {
      term.index = static_cast<int>(system_.sources.size());
      system_.sources.push_back(source);
    }
    system_.syntax.terms.push_back(term);
  }

  void addStart(const std::string& variable) {
    const NumberName start{NumberName::Kind::Start, variable};
    const Amount amount = amountOf(scene_, start);
    const auto first = static_cast<int>(system_.syntax.terms.size());
    if (const auto* text = std::get_if<std::string>(&amount)) {
      blaming("start", [&] {
        const formula::Syntax expression = startSyntaxOf(scene_, *text);
        for (formula::Term term : expression.terms) {
          for (int& operand : term.operands) operand += first;
          addTerm(term,
                  term.kind == formula::Kind::Parameter ? sourceNamed(expression, term, true) : Source{});
        }
      });
    } else {
      addTerm({formula::Kind::Parameter, 1}, sourceOf(scene_, start));
    }
    system_.starts.push_back(static_cast<int>(system_.syntax.terms.size()) - 1);
  }

  void refuseUnused() const {
    const formula::Syntax& syntax = system_.syntax;
    for (const NumberName& number : numberNames(scene_)) {
      if (number.kind != NumberName::Kind::Parameter || std::ranges::count(used_, number.name) > 0) continue;
      if (number.name == "r" && system_.usesRate) throw rateAsParameter(amountOf(scene_, number));
      if (scene_.formula.empty()) {
        throw badSetting("param", "the logistic map has no parameters")
            .advise("add a {} or a {} that has", {{"formula"}, {"map"}});
      }
      if (std::ranges::count(syntax.variables, number.name) > 0) {
        throw badSetting("param", "{} is a variable", number.name)
            .advise("give its first value as in {}", {{"start", number.name + "=0.1"}});
      }
      throw badSetting(
          "param", "the formula has no parameter '{}'; it has {}", number.name,
          syntax.parameters.empty() ? "none" : fmt::format("{}", fmt::join(syntax.parameters, ", ")));
    }
  }

  const Scene& scene_;
  formula::System system_;
  std::vector<std::string> used_;
};

}  // namespace

Source sourceOf(const Scene& scene, const NumberName& number) {
  if (number == scene.axes.a) return {.up = 1};
  if (number == scene.axes.b) return {.across = 1};
  if (number == depthOf(scene)) return {.depth = 1};
  const Amount amount = amountOf(scene, number);
  return {.constant = std::holds_alternative<double>(amount) ? std::get<double>(amount) : 0};
}

formula::System systemOf(const Scene& scene) { return Binder(scene).run(); }

bool isPlainLogistic(const Scene& scene) { return scene.formula.empty() && isPlain(scene); }

bool isPlainMap(const Scene& scene, const formula::System& system) {
  return isPlain(scene) && !isVolume(scene) && system.variables() == 1 && !system.syntax.flow &&
         !system.countsSteps();
}

bool isFlow(const Scene& scene) { return !scene.formula.empty() && syntaxOf(scene).flow; }

}  // namespace lyapunov
