// Takes rays through a volume: openRays, then placeToProbe and takeExponent in turn, then suspendRay.

// clang-format off
#include "kernels/ray.h"
#include "kernels/ray_light.h"
#include "kernels/glass.h"
#include "kernels/solid.h"
// clang-format on

FN void startRay(INOUT(Block) block, INOUT(Ray) ray) {
  ray->light = evenly(NUMBER(0.0));
  ray->normal = evenly(NUMBER(0.0));
  ray->orbits = NUMBER(0.0);
  ray->held = NUMBER(0.0);
  ray->reach = NUMBER(0.0);
  ray->shelter = NUMBER(0.0);
  ray->clear = NUMBER(1.0);
  ray->sun = NUMBER(1.0);
  ray->surface = NUMBER(-1.0);
  ray->stage = STAGE_SEEK;
  ray->depth = ray->jitter * SETTING(VOLUME_STEP);
  // An eye within a solid sees out of it.
  ray->count = pick(isLess(NUMBER(0.0), ray->approach), NUMBER(0.0), -powerOfTwo(20));
  if (LAUNCH.march == MARCH_RETRY) {
    ray->stage = pick(isEqual(loadExponents(block), NUMBER(REFUSED_EXPONENT)), STAGE_SEEK, STAGE_DONE);
  }
  leaveBox(block, ray, both(isMarching(ray), opposite(isLess(ray->depth, ray->passage))));
}

// False if the launch has nothing more to do with them.
FN bool openRays(INOUT(Block) block, INOUT(Ray) ray) {
  if (LAUNCH.march >= MARCH_READ) {
    storeExponents(block, loadState(block, firstRayWord(block) + LAUNCH.march - MARCH_READ));
    return false;
  }
  bool resumes = LAUNCH.march == MARCH_ON;
  if (resumes && !anyOf(isLess(loadState(block, firstRayWord(block) + RAY_STAGE), STAGE_DONE))) return false;
  aimRay(block, ray);
  if (resumes) {
    resumeRay(block, ray);
  } else {
    startRay(block, ray);
  }
  return true;
}

FN Triple placeToProbe(INOUT(Block) block, INOUT(Ray) ray) {
  if (IS_SET(VOLUME_SOLID)) return placeInSolid(block, ray);
  return placeInGlass(block, ray);
}

FN void takeExponent(INOUT(Block) block, INOUT(Ray) ray, Real found) {
  Mask refused = both(isMarching(ray), isEqual(found, NUMBER(REFUSED_EXPONENT)));
  ray->orbits = pick(refused, found, pick(isMarching(ray), ray->orbits + NUMBER(1.0), ray->orbits));
  ray->stage = pick(refused, STAGE_DONE, ray->stage);
  // Devices may assume that infinities never occur. This is past every palette's range.
  Real exponent = pick(isBelow(magnitudeOf(found), MAGNITUDE_OF(EXPONENT_BIAS + 50)), found,
                       flipBits(powerOfTwo(50), highBits(found, SIGN_BIT)));
  if (IS_SET(VOLUME_CUT)) takeFace(block, ray, exponent);
  Mask ended;
  if (IS_SET(VOLUME_SOLID)) {
    ended = takeInSolid(block, ray, exponent);
  } else {
    ended = takeInGlass(block, ray, exponent);
  }
  leaveBox(block, ray, ended);
}
