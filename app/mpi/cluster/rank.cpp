#include "app/mpi/cluster/rank.hpp"

#include "app/cli/animate_command.hpp"
#include "app/cli/render_command.hpp"
#include "app/mpi/cluster/assistant.hpp"
#include "app/mpi/cluster/coordinator.hpp"
#include "app/program/parser.hpp"
#include "engine/base/error.hpp"

namespace lyapunov {
namespace {

CommandSet clusterProgram(PictureRenderer pictures, FilmRenderer films) {
  return {"lyapunov-mpi",
          "Draws Lyapunov fractals on the ranks of an MPI job; start it with mpirun",
          {renderCommand(std::move(pictures)), animateCommand(std::move(films))}};
}

int coordinate(Link& link, const HostShare& share, const std::vector<std::string>& words,
               Invocation& invocation) {
  Coordinator coordinator(link, share, invocation);
  const CommandSet program = clusterProgram(
      [&](const Picture& picture, Outputs& outputs, Invocation& /*same*/, const RenderOptions& options) {
        return coordinator.renderPicture(picture, outputs, options);
      },
      [&](const Film& film, Invocation& /*same*/, const RenderOptions& options) {
        return coordinator.renderFilm(film, options);
      });
  int status = 0;
  try {
    status = runCommandLine(program, words, invocation);
  } catch (const std::exception& error) {
    const Ending ending = endingOf(error);
    tell(ending.message);
    status = ending.status;
  }
  coordinator.dismiss();
  return status;
}

}  // namespace

int runRank(const std::vector<std::string>& words, Invocation& invocation) {
  static Link& link = *new Link;  // After a stop, other ranks may still be reading from its buffers.
  const HostShare share = claimHostShare(link);
  int status = 0;
  if (link.rank() == 0) {
    status = coordinate(link, share, words, invocation);
  } else {
    // A rank's devices come from its own command line, so that unlike hosts can be given different ones.
    assist(link, invocation.stop, [&](Precision precision) {
      return shareOfCrew(parseCommandLine(clusterProgram({}, {}), words).arguments, precision, share);
    });
  }
  // A signal may mean that another rank has died, and then nothing must wait for it.
  if (link.close(invocation.stop) || link.rank() == 0) return status;
  return endingOf(interruption()).status;
}

}  // namespace lyapunov
