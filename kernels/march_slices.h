// Takes a GPU's rays through one launch. A form defines findExponent, which goes from the block's x, y and z
// to its `found`. The processor has a loop of its own, which keeps its vectors full as rays end.

#include "kernels/marcher.h"

FN void runBlock(INOUT(Block) block) {
  LOCAL(Ray, ray);
  if (!openRays(block, ray)) return;
  ROLLED for (int orbit = 0; orbit < LAUNCH.orbits && anyOf(isMarching(ray)); ++orbit) {
    Triple place = placeToProbe(block, ray);
    block->x = place.x;
    block->y = place.y;
    block->z = place.z;
    findExponent(block);
    // A long orbit takes several launches.
    if (LAUNCH.endStep < LAUNCH.head + (LAUNCH.warmupLaps + LAUNCH.summedLaps) * LAUNCH.lap + LAUNCH.tail)
      break;
    takeExponent(block, ray, block->found);
  }
  suspendRay(block, ray);
  if (anyOf(isMarching(ray))) reportRefusal(block);
}
