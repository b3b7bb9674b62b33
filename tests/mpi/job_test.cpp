#include <fmt/format.h>

#include <csignal>

#include "app/cli/json.hpp"
#include "backends/backends.hpp"
#include "engine/base/parallel.hpp"
#include "engine/io/open.hpp"
#include "engine/measure/probe.hpp"
#include "engine/render/device.hpp"
#include "tests/cli/shell.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/skip.hpp"

namespace lyapunov::test {
namespace {

/// On this machine only, over shared memory and loopback. `--quiet` drops mpirun's own notes, and the delay
/// between its signals to the remaining ranks is dropped where they have nothing to clean up.
const std::string mpirun =
    "mpirun --allow-run-as-root --oversubscribe --quiet --host localhost:4 --mca pml ob1 --mca btl "
    "self,vader "
    "--mca oob_tcp_if_include lo --mca btl_vader_single_copy_mechanism none ";
const std::string hastyMpirun = mpirun + "--mca odls_base_sigkill_timeout 0 ";

std::string jobOutput(const TempFolder& folder, const std::string& arguments) {
  const Finished finished = shell(folder, mpirun + arguments);
  INFO(finished.err);
  REQUIRE(finished.status == 0);
  return finished.out;
}

/// The job's only message.
std::string jobError(const TempFolder& folder, const std::string& arguments, int status) {
  return onlyMessage(shell(folder, hastyMpirun + arguments), status);
}

/// Runs two ranks, and kills one once `ready` holds, which is given that rank's process id.
Finished killRank(const TempFolder& folder, const std::string& arguments, int rank,
                  const std::function<bool(pid_t)>& ready) {
  const TempFolder notes;
  const std::filesystem::path script =
      notes.write("rank.sh", "echo $$ > $0.new$$; mv $0.new$$ $0.$OMPI_COMM_WORLD_RANK; exec " +
                                 builtProgram("lyapunov-mpi ") + arguments);
  Process job({"sh", "-c", "exec " + hastyMpirun + "-n 2 sh " + script.string()}, folder.path());
  const std::string note = "rank.sh." + std::to_string(rank);
  REQUIRE(eventually([&] { return std::filesystem::exists(notes / note); }));
  const pid_t id = std::stoi(notes.read(note));
  const bool wasReady = eventually([&] { return ready(id); });
  kill(id, SIGKILL);
  CHECK(wasReady);
  return job.wait();
}

/// Whether it has computed for longer than starting takes.
bool isAtWork(pid_t id) {
  clockid_t clock{};
  timespec time{};
  return clock_getcpuclockid(id, &clock) == 0 && clock_gettime(clock, &time) == 0 &&
         (time.tv_sec > 0 || time.tv_nsec > 400'000'000);
}

}  // namespace

TEST_CASE("a volume's picture and its voxels from several ranks have the bytes of a single process's") {
  const TempFolder folder;
  const std::string volume = "render --pattern ABC --c 2:4 --steps 100 --backend cpu ";
  for (const auto& [size, extension] : {std::pair("40x37", "tif"), std::pair("9x5x11", "npy")}) {
    const auto to = [size = size, extension = extension](const char* name) {
      return fmt::format("--size {} -o {}.{}", size, name, extension);
    };
    succeed(folder, "lyapunov " + volume + to("one"));
    CHECK_THAT(jobOutput(folder, "-n 2 lyapunov-mpi " + volume + to("two")), !mentions("nothing to see"));
    succeed(folder, fmt::format("cmp one.{0} two.{0}", extension));
  }
}

TEST_CASE("a poster from several ranks has the bytes of one from a single process") {
  const TempFolder folder;
  const std::string poster =
      "render --preset swallow --size 601x403 --samples 2 --rotate 10 --depth 16 --backend cpu ";
  const auto files = [](const std::string& name) {
    return fmt::format("-o {0}/p.tif -o {0}/p.png -o {0}/p.jpg -o {0}/p.npy -o {0}/p.svg -o {0}/p.toml",
                       name);
  };
  succeed(folder, "mkdir one 2 3; lyapunov " + poster + files("one"));
  for (const std::string ranks : {"2", "3"}) {
    const Json report = Json::parse(
        jobOutput(folder, fmt::format("-n {} lyapunov-mpi {}{} --json", ranks, poster, files(ranks))));
    CHECK(report.at("devices").at(0).at("samples") == 601 * 403 * 4);
    succeed(folder, "diff -r one " + ranks);
  }
}

TEST_CASE("a lit poster has no seams between ranks") {
  const TempFolder folder;
  const std::string poster =
      "render --preset zircon-zity --size 301x403 --relief 1 --backend cpu --samples " +
      std::string(GENERATE("2", "auto"));
  succeed(folder, "lyapunov " + poster + " -o one.tif -o one.npy");
  jobOutput(folder, "-n 3 lyapunov-mpi " + poster + " -o many.tif -o many.npy");
  succeed(folder, "cmp one.tif many.tif && cmp one.npy many.npy");
}

TEST_CASE("every rank takes a share of a poster, on the device that its own arguments name") {
  const Devices processors = devicesNamed("cpu");
  const std::string second =
      processors.size() > 1 && fusesFma(*processors[1], Precision::F64) ? "cpu:1" : "cpu:0";
  const TempFolder folder;
  const std::string rank =
      "-n 1 lyapunov-mpi render --size 800x800 --no-cycle-exit --iterations 10000 --json --threads 1 "
      "--backend ";
  const Json devices = Json::parse(jobOutput(folder, rank + "cpu:0 : " + rank + second)).at("devices");
  CHECK(devices.size() == (second == "cpu:1" ? 2 : 1));
}

TEST_CASE("a film from several ranks is that of a single process") {
  const TempFolder folder;
  const std::string film =
      "animate classic swallow zircon-zity --size 160x120 --frames 40 --only 3:38 --loop --ease in --dpi 99 "
      "--threads 1 --holds 0.1 --durations auto,0.2,auto --equalise 0.5 --repeat 2 ";
  succeed(folder, "lyapunov " + film + "-o one/%d.png -o one.mp4");
  CHECK_THAT(jobOutput(folder, "-n 3 lyapunov-mpi " + film + "-o many/%d.png -o many.mp4"),
             mentions("36 rendered"));
  succeed(folder, "diff -r one many && cmp one.mp4 many.mp4");
}

TEST_CASE("ranks draw systems as one process does, and count the same escapes") {
  const TempFolder folder;
  succeed(folder, "mkdir one many");
  const std::string film =
      "animate --formula 'dx/dt = -k*(x - cos(t))' --sweep k=1:40 --iterations 400 --size 8x8 "
      "--frames 5 --backend cpu ";
  succeed(folder, "lyapunov " + film + "-o one/%d.png");
  jobOutput(folder, "-n 2 lyapunov-mpi " + film + "-o many/%d.png");
  const std::string poster = "render --map henon --size 32x64 --iterations 200 --backend cpu --json ";
  const Json alone = Json::parse(succeed(folder, "lyapunov " + poster + "-o one/p.npy"));
  const Json shared = Json::parse(jobOutput(folder, "-n 2 lyapunov-mpi " + poster + "-o many/p.npy"));
  CHECK(alone.at("escaped") > 0);
  CHECK(shared.at("escaped") == alone.at("escaped"));
  succeed(folder, "diff -r one many");
}

TEST_CASE("a lone rank uses the cores that mpirun's default binding would hide") {
  const TempFolder folder;
  const auto threads = [&](const std::string& placement) {
    return Json::parse(
               jobOutput(folder, placement + " -n 1 lyapunov-mpi animate classic swallow --size 8x8 --json"))
        .at("threads");
  };
  CHECK(threads("") == availableThreads());
  CHECK(threads("--bind-to hwthread") == 1);
}

TEST_CASE("a job prints one message or one help, however many ranks it has") {
  const TempFolder folder;
  CHECK_THAT(jobError(folder, "-n 3 lyapunov-mpi render --sise 3", 2), mentions("--sise"));
  CHECK_THAT(jobError(folder, "-n 3 lyapunov-mpi render --backend abacus -o p.tif", 2),
             mentions("abacus") && !mentions("rank"));
  CHECK_THAT(
      jobError(folder, "-n 1 lyapunov-mpi render -o p.tif : -n 2 lyapunov-mpi render --backend abacus", 2),
      mentions("rank ") && mentions("abacus"));
  CHECK(folder.names().empty());
  CHECK(jobOutput(folder, "-n 3 lyapunov-mpi --version") == jobOutput(folder, "-n 1 lyapunov-mpi --version"));
}

TEST_CASE("a rank that rounds differently is refused at the start") {
  const TempFolder folder;
  const Devices& devices = allDevices();
  const bool fuses = fusesFma(*devices.front(), Precision::F64);
  const auto other = std::ranges::find_if(devices, [&](const auto& device) {
    return device->info().hasF64 && fusesFma(*device, Precision::F64) != fuses;
  });
  if (other == devices.end()) return skip("all of the devices here round alike");
  // The view is stable, so the picture alone would hide the difference from a careless check.
  const std::string rank = "-n 1 lyapunov-mpi render --a 1.1:1.2 --b 1.1:1.2 -o p.tif --backend ";
  CHECK_THAT(jobError(folder, rank + "cpu : " + rank + (*other)->info().id(), 1),
             mentions("rank 1 on") && mentions("rounds differently"));
  CHECK(folder.names().empty());
}

TEST_CASE("ranks that do not share the stills' folder are refused") {
  const TempFolder folder;
  const std::string rank = " lyapunov-mpi animate classic swallow -o f/%d.png";
  succeed(folder, "mkdir -p elsewhere/f");
  CHECK_THAT(jobError(folder, "-n 1" + rank + " : -n 1 --wdir elsewhere" + rank, 2),
             mentions("all ranks share"));
  CHECK(succeed(folder, "find . -type f").empty());
}

TEST_CASE("a killed rank ends the job with an error and no partial poster") {
  for (const int rank : {0, 1}) {
    const TempFolder folder;
    folder.write("old.tif", "precious");
    CHECK(killRank(folder, "render --size 4000x4000 --iterations 1e5 --backend cpu -o old.tif -o new.png",
                   rank, isAtWork)
              .status != 0);
    CHECK(folder.names() == std::vector<std::string>{"old.tif"});
    CHECK(folder.read("old.tif") == "precious");
  }
}

TEST_CASE("a killed rank leaves every finished frame, and no video") {
  const TempFolder folder;
  const std::string film =
      "animate classic swallow --size 160x120 --frames 10000 --backend cpu --threads 1 -o f/%d.png ";
  CHECK(killRank(folder, film + "-o v.mp4", 1, [&](pid_t) {
          return std::filesystem::exists(folder / "f/20.png");
        }).status != 0);
  CHECK(folder.names() == std::vector<std::string>{"f"});
  for (const auto& entry : std::filesystem::directory_iterator(folder / "f")) {
    if (entry.path().extension() == ".png") CHECK_NOTHROW(openScene(entry.path()));
  }
  // The video's window keeps the frames close to their order, so those well before frame 20 are finished.
  CHECK_THAT(jobOutput(folder, "-n 2 lyapunov-mpi " + film + "--only 0:3"), mentions("0 rendered, 4 kept"));
}

}  // namespace lyapunov::test
