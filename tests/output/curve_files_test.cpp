// What `lyapunov curve` and `point` print and write, and users' own words in figures.
#include "engine/formats/png.hpp"
#include "engine/formats/svg/svg_text.hpp"
#include "tests/cli/shell.hpp"
#include "tests/output/numpy_output.hpp"

namespace lyapunov::test {
namespace {

const std::string parsingSvg = R"(
import re, xml.etree.ElementTree as tree
svg = tree.parse('x.svg').getroot()
def texts(group): return [text.text for text in svg.findall(f"*[@id='{group}']/{{*}}text")]
def scale(group, place):
    marks = [float(line.get(place)) for line in svg.findall(f"*[@id='{group}']/{{*}}line")]
    return np.poly1d(np.polyfit(marks, [float(text.replace('−', '-')) for text in texts(group)[:len(marks)]], 1))
)";

}  // namespace

TEST_CASE("a curve goes to stdout or a file as CSV, in the unit that its header names", "[linux]") {
  const TempFolder folder;
  const std::string curve = "lyapunov curve --pattern A --a 2.25:2.75 --size 4 ";
  succeed(folder, curve + "> bits.csv; " + curve + "--unit nats -o nats.csv -o nats.npz");
  CHECK(folder.read("bits.csv").starts_with("A,exponent_bits_per_step\n2.3125,"));
  CHECK(folder.read("nats.csv").starts_with("A,exponent_nats_per_step\n"));
  CHECK(printedByNumpy(folder, R"(
r, bits = np.loadtxt('bits.csv', delimiter=',', skiprows=1).T
nats = np.loadtxt('nats.csv', delimiter=',', skiprows=1)[:, 1]
f = np.load('nats.npz')
print(len(r), abs(bits - np.log2(r - 2)).max() < 1e-11, abs(nats - np.log(r - 2)).max() < 1e-11)
print((f['across'] == r).all(), (f['exponent'] == bits).all(), abs(f['diagram'].T - (1 - 1/r)).max() < 1e-14))") ==
        "4 True True\nTrue True True\n");
  CHECK(succeed(folder, "lyapunov curve nats.npz") == folder.read("nats.csv"));
}

TEST_CASE("a system's curve has each exponent and then what is shown, and tells of escapes apart from them") {
  const Finished curve = shell(
      {},
      "lyapunov curve --map henon --param b=0.3 --param a=-0.5:2.5 --size 3 --show period --iterations 1e4");
  CHECK(curve.status == 0);
  CHECK(curve.out.starts_with("a,exponent_bits_per_step,exponent2_bits_per_step,period\n0,"));
  CHECK_THAT(curve.out, mentions(",1\n1,") && mentions(",4\n2,inf,inf,inf\n"));
  CHECK_THAT(curve.err, mentions("1 of 3 points (33.3%) escaped"));
}

TEST_CASE("a curve's figure puts its line and its diagram where its axes say", "[linux]") {
  const TempFolder folder;
  succeed(folder, "lyapunov curve --pattern A --a 2.9:2.3 --size 60 --iterations 1000 --unit nats -o x.svg");
  CHECK(printedByNumpy(folder, parsingSvg + R"(
import base64
x, y = np.array(re.findall(r'[ML](\S+) ([-.\d]+)', svg.find(".//*[@id='exponent']").get('d')), float).T
r = scale('bottom-axis', 'x1')(x)
print(len(r), round(r[0], 3), abs(scale('left-axis', 'y1')(y) - np.log(r - 2)).max() < 1e-3)
print(texts('bottom-axis')[-1], texts('diagram-axis')[-1], texts('left-axis')[-1] == 'λ (nats per step)')
image = svg.find('{*}image')
open('diagram.png', 'wb').write(base64.b64decode(image.get('{http://www.w3.org/1999/xlink}href').split(',')[1]))
open('share', 'w').write(str((scale('diagram-axis', 'y1') - (1 - 1/2.895)).roots[0] / float(image.get('height')))))") ==
        "60 2.895 True\nr x True\n");
  const Image diagram = readPng(folder / "diagram.png");
  const auto row = static_cast<std::size_t>(std::stod(folder.read("share")) * diagram.size.height);
  CHECK(diagram.bytes[3 * row * diagram.size.width] == 0);
  CHECK(diagram.bytes[3 * (row + 5) * diagram.size.width] == 255);
  succeed(folder,
          "lyapunov curve x.svg -o again.svg; lyapunov curve x.svg --no-diagram --yrange -8:2 -o lone.svg");
  CHECK((folder.read("again.svg") == folder.read("x.svg")));
  CHECK_THAT(folder.read("lone.svg"), !mentions("<image") && mentions(">−8<"));
}

TEST_CASE("a curve of periods names each long run", "[linux]") {
  const TempFolder folder;
  succeed(folder,
          "lyapunov curve --pattern A --a 2.9:3.54 --size 20 --show period --no-diagram --title '' -o x.svg");
  CHECK(printedByNumpy(folder, parsingSvg + "print(*(text.text for text in svg.findall('{*}text')))") ==
        "1 2 4\n");
}

TEST_CASE("users' labels stay text in a figure and in CSV, and are kept with the scene", "[linux]") {
  const TempFolder folder;
  const std::string label = R"(=A1, "α" </text><script>&{0})";
  succeed(folder, "l='" + label + "'; " + R"(
lyapunov curve --a 3 --size 3 --iterations 9 --no-diagram --title "$l" --xlabel "$l" --ylabel '' -o c.svg -o c.csv
lyapunov render c.svg --a 2:4 --size 9x9 --ylabel "$l" --bar-label "$l" -o x.svg)");
  CHECK(printedByNumpy(folder, parsingSvg + "label = '" + label + R"('
import csv
print([text.text for text in svg.iterfind('.//{*}text')].count(label), svg.find('.//{*}script'))
print(next(csv.reader(open('c.csv', encoding='utf-8'))) == ["'" + label, 'exponent_bits_per_step']))") ==
        "4 None\nTrue\n");
  CHECK_THAT(folder.read("c.svg"), !mentions("per step"));
  succeed(folder, "lyapunov render x.svg --title '' --xlabel auto --ylabel '' --bar-label '' -o x.svg");
  CHECK(printedByNumpy(folder, parsingSvg +
                                   "print(*(t.text for t in svg.iterfind('.//{*}text') if t.text.isalpha()), "
                                   "svg.find('{*}text'))") == "B None\n");
}

TEST_CASE("a colour bar in nats has its ticks in nats, and the pixels and arrays stay as they are",
          "[linux]") {
  const TempFolder folder;
  succeed(folder,
          "r='lyapunov render --size 9x9 --range -4:1'; $r --unit nats -o x.svg -o a.npy; $r -o b.npy");
  CHECK(printedByNumpy(folder, parsingSvg + R"(
bar = svg.find("*[@id='colour-bar']/{*}image")
ticks = svg.findall("*[@id='colour-bar']/{*}line")
fit = np.poly1d(np.polyfit([float(t.get('y1')) for t in ticks], [float(t.replace('−', '-')) for t in texts('colour-bar')[2:-1]], 1))
top = float(bar.get('y'))
print(round(fit(top), 3), round(fit(top + float(bar.get('height'))), 3), 'nats' in texts('colour-bar')[-1]))") ==
        "0.693 -2.773 True\n");
  CHECK((folder.read("a.npy") == folder.read("b.npy")));
}

TEST_CASE("a point's exponents and their sum are printed in the unit", "[linux]") {
  const TempFolder folder;
  const std::string point =
      "lyapunov point --map henon --param a=1.4 --param b=0.3 --iterations 1e4 --show sum --unit nats";
  CHECK_THAT(succeed(folder, point), mentions("sum       -1.20397280") && mentions("nats per step"));
  succeed(folder, point + " --json > p.json");
  CHECK(printedByNumpy(folder,
                       "import json; p = json.load(open('p.json'))\n"
                       "print(p['unit'], np.allclose([p['sum'], sum(p['exponents'])], np.log(0.3)))") ==
        "nats True\n");
}

TEST_CASE("a curve that cannot be drawn is refused with the cause, and writes nothing", "[linux]") {
  const auto [options, cause] = GENERATE(table<std::string, std::string>(
      {{"--a 3:4", "fix one, as in --b 3, or use --pattern A"},
       {"--a 3 --b 3", "a curve needs one"},
       {"--a 3 --size 80x60", "number of points"},
       {"--a 3 --size 0", "--size: 0 is out of range"},
       {"--a 3 -o x.png", ".csv, .svg"},
       {"--a 3 --unit dB", "bits"},
       {"--a 3 --yrange 1:0", "--yrange: 1:0 does not rise"},
       {"--a 3 --title \"$(printf '\\351')\"", "--title: the text is not UTF-8"}}));
  const TempFolder folder;
  CHECK_THAT(onlyMessage(shell(folder, "lyapunov curve -o x.csv " + options), 2), mentions(cause));
  CHECK(folder.names().empty());
}

TEST_CASE("render says why a curve's file gives stripes") {
  const TempFolder folder;
  succeed(folder, "lyapunov curve --pattern A --a 3:4 --size 5 --iterations 100 -o c.svg");
  const std::string render = "lyapunov render c.svg --backend cpu --size 4x4 ";
  CHECK_THAT(succeed(folder, render), mentions("only A has a range") && mentions("lyapunov curve"));
  CHECK_THAT(succeed(folder, render + "--a 3.5"), mentions("lyapunov point"));
  CHECK_THAT(succeed(folder, render + "--pattern AB"), !mentions("has a range"));
}

TEST_CASE("formulas are typeset without a change of meaning") {
  CHECK(typeset("x -> rho*x^12 - beta2*pi") == "x → ρ·x¹² − beta2·π");
  CHECK(typeset("x^2^3 + x^0.5 + x^2e1 + x**2 <= omega") == "x^2³ + x^0.5 + x^2e1 + x^2 ≤ ω");
}

}  // namespace lyapunov::test
