#include <cmath>

#include "engine/formats/png.hpp"
#include "engine/formats/scene_toml.hpp"
#include "engine/formats/svg/figure_axes.hpp"
#include "engine/formats/svg/svg_text.hpp"
#include "engine/formats/svg/ticks.hpp"
#include "engine/io/open.hpp"
#include "tests/output/sample_picture.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/process.hpp"
#include "tests/systems/typed.hpp"

namespace lyapunov::test {
namespace {

std::string tickLabels(double from, double to, int most) {
  std::string labels;
  for (const Tick& tick : roundTicks(from, to, most)) labels += (labels.empty() ? "" : " ") + tick.label;
  return labels;
}

/// What the statements print, given the parsed figure as `svg`.
std::string inspectFigure(const TempFolder& folder, const std::string& statements) {
  const Finished python = run(
      {LYAPUNOV_NUMPY_PYTHON, "-c",
       "import base64, xml.etree.ElementTree as tree\nsvg = tree.parse('x.svg').getroot()\n" + statements},
      folder.path());
  INFO(python.err);
  REQUIRE(python.status == 0);
  return python.out;
}

}  // namespace

TEST_CASE("ticks are round, include the ends and show no rounding noise") {
  CHECK(tickLabels(2, 4, 5) == "2.0 2.5 3.0 3.5 4.0");
  CHECK(tickLabels(4, 2, 4) == "2 3 4");
  CHECK(tickLabels(3.81, 3.87, 7) == "3.81 3.82 3.83 3.84 3.85 3.86 3.87");
  CHECK(tickLabels(-0.1, 0.1 + 0.2, 5) == "-0.1 0.0 0.1 0.2 0.3");
  CHECK(tickLabels(-130, 420, 4) == "0 200 400");
  CHECK(tickLabels(3.8000000000001, 3.8000000000003, 3) == "3.8000000000001 3.8000000000002 3.8000000000003");
  CHECK(tickLabels(0, 1.5e-9, 4) == "0 5e-10 1e-9 1.5e-9");
  CHECK(tickLabels(-1e300, 1e300, 3) == "-1e300 0 1e300");
  CHECK(tickLabels(1, 1, 5).empty());
  CHECK(tickLabels(0, INFINITY, 5).empty());
}

TEST_CASE("any range has at least two of five ticks, each labelled with its value") {
  std::mt19937 random(11);
  std::uniform_real_distribution<double> uniform(-1, 1);
  for (int round = 0; round < 300; ++round) {
    const double from = uniform(random) * std::pow(10, 12 * uniform(random));
    const double to = from + from * std::pow(10, 7 * uniform(random) - 6);
    CAPTURE(from, to);
    const std::vector<Tick> ticks = roundTicks(from, to, 5);
    REQUIRE((ticks.size() >= 2 && ticks.size() <= 5));
    for (const Tick& tick : ticks) REQUIRE(std::stod(tick.label) == tick.value);
  }
}

TEST_CASE("a tick's line keeps its rate in every turned, skewed and swapped view") {
  const View view{{2, 4},
                  {3.9, 3.1},
                  GENERATE(0.0, 30.0, 60.0, 90.0, 200.0, -45.0),
                  GENERATE(0.0, 25.0),
                  GENERATE(false, true)};
  const Grid grid(view, {400, 300});
  const FigureAxes axes = figureAxes(grid, {200, 150});
  const auto rate = [&](const FigureAxis& axis, double x, double y, double distance) {
    const Rates rates = grid.at(x + distance * axis.inwards.x, y + distance * axis.inwards.y);
    return axis.letter == 'A' ? rates.a : rates.b;
  };
  CHECK(axes.bottom.letter != axes.left.letter);
  CHECK((axes.bottom.inwards.y < 0 && axes.left.inwards.x > 0));
  CHECK_THAT(rate(axes.bottom, 0, 300, 50), WithinAbs(axes.bottom.from, 1e-12));
  CHECK_THAT(rate(axes.bottom, 400, 300, 50), WithinAbs(axes.bottom.to, 1e-12));
  CHECK_THAT(rate(axes.left, 0, 300, 50), WithinAbs(axes.left.from, 1e-12));
  CHECK_THAT(rate(axes.left, 0, 0, 50), WithinAbs(axes.left.to, 1e-12));
  CHECK(axes.oblique() == (std::fmod(view.rotation, 90) != 0 || view.skew != 0));
}

TEST_CASE("a figure's labels follow the view", "[linux]") {
  const auto [view, expected] =
      GENERATE(table<View, std::string>({{{{2, 4}, {3, 3.5}}, "B 3.00 3.50 A 2.0 4.0"},
                                         {{{4, 2}, {3.5, 3}}, "B 3.50 3.00 A 4.0 2.0"},
                                         {{{2, 4}, {3, 3.5}, 0, 0, true}, "A 2.0 4.0 B 3.0 3.5"},
                                         {{{2, 4}, {3, 3.5}, 90}, "A 4.0 2.0 B 3.0 3.5"}}));
  SamplePicture picture({40, 40});
  picture.scene.view = view;
  const TempFolder folder;
  picture.write({folder / "x.svg"});
  CHECK(inspectFigure(folder, R"(
for axis, place, sign in ('bottom', 'x', 1), ('left', 'y', -1):
    *ticks, title = svg.findall(f"*[@id='{axis}-axis']/{{*}}text")
    ticks.sort(key=lambda tick: sign * float(tick.get(place)))
    print(title.text, ticks[0].text, ticks[-1].text, end=' '))") == expected + ' ');
}

TEST_CASE("a figure holds the picture, the pattern, the scene and a colour bar in bits", "[linux]") {
  SamplePicture picture;
  picture.scene.pattern = "AABCB";
  picture.scene.rates[2] = 3.25;
  const TempFolder folder;
  picture.write({folder / "x.svg"});
  CHECK(inspectFigure(folder, R"(
for name, image in zip(('picture.png', 'bar.png'), svg.findall('.//{*}image')):
    link = image.get('{http://www.w3.org/1999/xlink}href')
    open(name, 'wb').write(base64.b64decode(link.split(',')[1], validate=True))
print(svg.find('{*}desc').text, end=''))") == sceneToToml(picture.scene));
  CHECK((readPng(folder / "picture.png") == picture.image()));
  const Bytes bar = readPng(folder / "bar.png").bytes;
  CHECK(std::abs(bar[2] - picture.scene.palette.chaos.colours.back().blue) <= 1);
  CHECK(std::abs(bar.back() - picture.scene.palette.order.colours.back().blue) <= 1);
  CHECK_THAT(folder.read("x.svg"), mentions(">Pattern AABCB, C = 3.25<") && mentions("bits per step"));
}

TEST_CASE("a long title fits the page in DejaVu Sans too", "[linux]") {
  SamplePicture picture;
  std::string title;
  for (int term = 0; term < 60; ++term) title += "0=0+";
  picture.scene.figure.title = title;
  const TempFolder folder;
  picture.write({folder / "x.svg"});
  // That font's digits are 0.636 em wide, and its signs 0.838.
  CHECK(std::stod(inspectFigure(folder, R"(
left, _, width, _ = map(float, svg.get('viewBox').split())
print(left + width - max(sum(6.36 if c == '0' else 8.38 for c in line.text) for line in svg.findall('{*}text'))))")) >
        0);
}

TEST_CASE("a figure names its formula and parameters", "[linux]") {
  SamplePicture picture;
  picture.scene.formula = "x < h ? r*x : r*(1 - x)";
  picture.scene.parameters = {{"h", 0.5}};
  const TempFolder folder;
  picture.write({folder / "x.svg"});
  CHECK_THAT(inspectFigure(folder, "print(ascii(svg.find('{*}text').text))"),
             mentions(R"(x < h ? r\xb7x : r\xb7(1 \u2212 x), h = 0.5)"));
}

TEST_CASE("a system's figure names its axes and what it shows") {
  const auto [options, words] = GENERATE(table<std::vector<std::string>, std::vector<std::string>>(
      {{{"map henon", "show period"},
        {">a<", ">b<", ">16<", ">17+<", ">none<", ">escape<", "y → b·x, x₀ = 0"}},
       {{"map standard", "show dimension"}, {">x₀<", ">p₀<", "dimension<", ">2.0<"}},
       {{"map lorenz", "show exponent2", "dt 0.01"},
        {">ρ<", ">σ<", ">λ₂ (bits per unit of time)<", ">dx/dt"}}}));
  SamplePicture picture;
  picture.scene = typed(options, picture.scene);
  const TempFolder folder;
  picture.write({folder / "x.svg"});
  for (const std::string& word : words) CHECK_THAT(folder.read("x.svg"), mentions(word));
  CHECK_THAT(folder.read("x.svg"), !mentions("Pattern"));
}

TEST_CASE("a system's figure has no axis that it does not use, and a caption of whole, short clauses") {
  const auto figureOf = [](const std::vector<std::string>& options) {
    SamplePicture picture;
    picture.scene = typed(options, picture.scene);
    const TempFolder folder;
    picture.write({folder / "x.svg"});
    return folder.read("x.svg");
  };
  CHECK_THAT(figureOf({"map henon", "param b=0.3"}),
             mentions("bottom-axis") && !mentions("left-axis") && mentions("y₀ = 0</text>"));
  CHECK_THAT(figureOf({"pattern B"}), mentions("bottom-axis") && mentions("left-axis"));
  CHECK_THAT(figureOf({"map lorenz", "dt 0.01"}), mentions("β ≈ 2.666667,"));
}

TEST_CASE("text stays text") {
  CHECK(xmlEscaped("x<r & </text>\x01λ") == "x&lt;r &amp; &lt;/text&gt; λ");
  CHECK(base64(bytesOf("f")) == "Zg==");
  CHECK(base64(bytesOf("fooba")) == "Zm9vYmE=");
  CHECK(base64(bytesOf("foobar")) == "Zm9vYmFy");
}

TEST_CASE("a figure opens as its scene") {
  SamplePicture picture(GENERATE(Size{3, 2}, Size{1500, 1100}));
  picture.scene.formula = "r·sin(π·x)";
  const TempFolder folder;
  picture.write({folder / "x.svg"});
  CHECK(openScene(folder / "x.svg").scene == picture.scene);
}

TEST_CASE("a figure's scene opens as an editor saved it, or the figure says why not") {
  const TempFolder folder;
  const auto open = [&](const std::string& body) {
    return openScene(folder.write("x.svg", "\xEF\xBB\xBF<s:svg xmlns:s='http://www.w3.org/2000/svg'>" + body))
        .scene;
  };
  CHECK(open("<s:desc>A caption</s:desc><s:desc\r\n id='d'>#\r\nversion = 1\r\nformula = "
             "&quot;r·sin(&#960;*x)&quot;</s:desc></s:svg>")
            .formula == "r·sin(π*x)");
  CHECK_THROWS_WITH(open("<s:desc>A caption</s:desc></s:svg>"), mentions("x.svg: this SVG has no scene"));
  CHECK_THROWS_WITH(open("<s:desc>#\nversion = 1\npattern = 'AAB"), mentions("damaged"));
}

}  // namespace lyapunov::test
