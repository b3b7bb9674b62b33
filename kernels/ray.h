// A ray through a volume. Whatever its stage, it wants one thing: the exponent at a point. So lanes at
// different stages share one loop, and never part within an orbit.

#include "kernels/triple.h"

#define STAGE_SEEK NUMBER(0.0)
#define STAGE_BISECT NUMBER(1.0)
#define STAGE_CONFIRM NUMBER(2.0)
#define STAGE_CENTRE NUMBER(3.0)
#define STAGE_SLOPE_X NUMBER(4.0)
#define STAGE_SLOPE_Y NUMBER(5.0)
#define STAGE_SLOPE_Z NUMBER(6.0)
#define STAGE_TINT NUMBER(7.0)
#define STAGE_SHADOW NUMBER(8.0)
#define STAGE_AMBIENT NUMBER(9.0)
#define STAGE_FACE NUMBER(10.0)
#define STAGE_DONE NUMBER(11.0)

#define SETTING(index) splat(scalarEntry(block, SCALAR_VOLUME + (index)))
#define IS_SET(index) (scalarEntry(block, SCALAR_VOLUME + (index)) != LITERAL(0.0))
// For differences. It is small beside the sheets of order, and large beside a float32's rounding.
#define NUDGE powerOfTwo(BY_PRECISION(-15, -13))

STRUCT(Ray) {
  // These follow from the tables.
  Triple entry;  // into the box, or the eye if that is inside
  Triple heading;
  Triple wall;    // the normal at the entry
  Real approach;  // from the eye to the entry
  Real passage;   // from there to the exit
  Real cutAt;     // the depth at which it meets the cutting plane's face, or -1
  Real jitter;
  Real scatter;  // its first place in that table
  Real offCentre;

  Triple light;
  Real orbits;
  Real surface;
  Triple normal;
  Real clear;
  Real stage;
  Real depth;  // past the entry
  Real count;
  Real held;   // an exponent that later stages need
  Real reach;  // a bisection's width, or the way gone towards the light
  Real sun;
  Real shelter;
};

FN Triple tripleSetting(INOUT(Block) block, int index) {
  return tripleOf(SETTING(index), SETTING(index + 1), SETTING(index + 2));
}

FN Triple gatherTriple(INOUT(Block) block, Real index) {
  return tripleOf(gatherEntry(block, index), gatherEntry(block, index + NUMBER(1.0)),
                  gatherEntry(block, index + NUMBER(2.0)));
}

FN Real rayEntry(INOUT(Block) block, int entry) { return rowEntry(block, entry) + columnEntry(block, entry); }

FN Mask isAt(INOUT(Ray) ray, Real stage) { return isEqual(ray->stage, stage); }

FN Mask isMarching(INOUT(Ray) ray) { return isLess(ray->stage, STAGE_DONE); }

// Between two walls.
STRUCT(Span) {
  Real from;
  Real to;
};

FN Span spanOf(Real eye, Real heading, Real high) {
  Real inverse =
      quotient(NUMBER(1.0), pick(isLess(absolute(heading), powerOfTwo(-40)), powerOfTwo(-40), heading));
  Real one = (NUMBER(-0.5) - eye) * inverse;
  Real other = (high - eye) * inverse;
  Span span;
  span.from = smaller(one, other);
  span.to = larger(one, other);
  return span;
}

FN Real wallPart(Real from, Real approach, Real heading) {
  return pick(isEqual(from, approach), flipBits(NUMBER(-1.0), highBits(heading, SIGN_BIT)), NUMBER(0.0));
}

FN void aimRay(INOUT(Block) block, INOUT(Ray) ray) {
  Triple eye = tripleSetting(block, VOLUME_EYE);
  Triple heading = unitOf(tripleOf(rayEntry(block, ENTRY_HEADING), rayEntry(block, ENTRY_HEADING + 1),
                                   rayEntry(block, ENTRY_HEADING + 2)));
  Span x = spanOf(eye.x, heading.x, NUMBER(0.5));
  Span y = spanOf(eye.y, heading.y, NUMBER(0.5));
  Span z = spanOf(eye.z, heading.z, SETTING(VOLUME_FRONT));
  Real approach = larger(larger(x.from, y.from), larger(z.from, NUMBER(0.0)));
  Real leaving = smaller(smaller(x.to, y.to), z.to);
  Real passage = leaving - approach;
  Mask backwards = isLess(heading.z, NUMBER(0.0));
  Mask meetsCut =
      either(both(backwards, isEqual(z.from, approach)), both(opposite(backwards), isEqual(z.to, leaving)));
  meetsCut = both(both(meetsCut, isLess(NUMBER(0.0), passage)), everyLane(IS_SET(VOLUME_CUT)));

  ray->entry = plusScaled(eye, heading, approach);
  ray->heading = heading;
  ray->wall = tripleOf(wallPart(x.from, approach, heading.x), wallPart(y.from, approach, heading.y),
                       wallPart(z.from, approach, heading.z));
  ray->approach = approach;
  ray->passage = pick(both(meetsCut, backwards), NUMBER(0.0), passage);
  ray->cutAt = pick(meetsCut, pick(backwards, NUMBER(0.0), passage), NUMBER(-1.0));
  ray->jitter = fractionOf(rayEntry(block, ENTRY_JITTER));
  ray->scatter = roundDown(fractionOf(rayEntry(block, ENTRY_JITTER + 1)) * WHOLE(SCATTERED - AMBIENT_PROBES));
  ray->offCentre = rayEntry(block, ENTRY_OFF_CENTRE);
}

FN int firstRayWord(INOUT(Block) block) {
  return TO_INT(scalarEntry(block, SCALAR_VOLUME + VOLUME_FIRST_WORD));
}

FN Triple loadTriple(INOUT(Block) block, int word) {
  return tripleOf(loadState(block, word), loadState(block, word + 1), loadState(block, word + 2));
}

FN void storeTriple(INOUT(Block) block, int word, Triple value) {
  storeState(block, word, value.x);
  storeState(block, word + 1, value.y);
  storeState(block, word + 2, value.z);
}

FN void resumeRay(INOUT(Block) block, INOUT(Ray) ray) {
  int first = firstRayWord(block);
  ray->light = loadTriple(block, first + RAY_LIGHT);
  ray->orbits = loadState(block, first + RAY_ORBITS);
  ray->surface = loadState(block, first + RAY_SURFACE);
  ray->normal = loadTriple(block, first + RAY_NORMAL);
  ray->clear = loadState(block, first + RAY_CLEAR);
  ray->stage = loadState(block, first + RAY_STAGE);
  ray->depth = loadState(block, first + RAY_DEPTH);
  ray->count = loadState(block, first + RAY_COUNT);
  ray->held = loadState(block, first + RAY_HELD);
  ray->reach = loadState(block, first + RAY_REACH);
  ray->sun = loadState(block, first + RAY_SUN);
  ray->shelter = loadState(block, first + RAY_SHELTER);
}

FN void suspendRay(INOUT(Block) block, INOUT(Ray) ray) {
  int first = firstRayWord(block);
  storeTriple(block, first + RAY_LIGHT, ray->light);
  storeState(block, first + RAY_ORBITS, ray->orbits);
  storeState(block, first + RAY_SURFACE, ray->surface);
  storeTriple(block, first + RAY_NORMAL, ray->normal);
  storeState(block, first + RAY_CLEAR, ray->clear);
  storeState(block, first + RAY_STAGE, ray->stage);
  storeState(block, first + RAY_DEPTH, ray->depth);
  storeState(block, first + RAY_COUNT, ray->count);
  storeState(block, first + RAY_HELD, ray->held);
  storeState(block, first + RAY_REACH, ray->reach);
  storeState(block, first + RAY_SUN, ray->sun);
  storeState(block, first + RAY_SHELTER, ray->shelter);
}

FN Triple intoBox(INOUT(Block) block, Triple place) {
  Real most = NUMBER(0.5) - powerOfTwo(-INSET_BITS);
  return tripleOf(within(place.x, -most, most), within(place.y, -most, most),
                  within(place.z, -most, smaller(most, SETTING(VOLUME_FRONT))));
}

FN Mask isInBox(INOUT(Block) block, Triple place) {
  Real furthest = larger(larger(absolute(place.x), absolute(place.y)), -place.z);
  return both(isLess(furthest, NUMBER(0.5)), isLess(place.z, SETTING(VOLUME_FRONT)));
}

FN Triple placeAlong(INOUT(Ray) ray, Real depth) { return plusScaled(ray->entry, ray->heading, depth); }

// Differences go towards the box's middle, and so stay in it.
FN Real inwards(Real coordinate) { return flipBits(-NUDGE, highBits(coordinate, SIGN_BIT)); }

FN Triple nudged(INOUT(Ray) ray, Triple place) {
  return tripleOf(place.x + pick(isAt(ray, STAGE_SLOPE_X), inwards(place.x), NUMBER(0.0)),
                  place.y + pick(isAt(ray, STAGE_SLOPE_Y), inwards(place.y), NUMBER(0.0)),
                  place.z + pick(isAt(ray, STAGE_SLOPE_Z), inwards(place.z), NUMBER(0.0)));
}

// Takes the exponent at a nudged place. The lanes that it gives then have a normal, which faces the eye.
FN Mask takeSlope(INOUT(Block) block, INOUT(Ray) ray, Real depth, Real exponent) {
  Triple place = intoBox(block, placeAlong(ray, depth));
  Real fall = ray->held - exponent;
  Mask last = isAt(ray, STAGE_SLOPE_Z);
  Triple rise =
      tripleOf(pick(isAt(ray, STAGE_SLOPE_X), flipBits(fall, highBits(place.x, SIGN_BIT)), ray->normal.x),
               pick(isAt(ray, STAGE_SLOPE_Y), flipBits(fall, highBits(place.y, SIGN_BIT)), ray->normal.y),
               pick(last, flipBits(fall, highBits(place.z, SIGN_BIT)), ray->normal.z));
  ray->normal = rise;
  if (!anyOf(last)) return last;
  Real side = pick(isLess(NUMBER(0.0), dotOf(rise, ray->heading)), NUMBER(-1.0), NUMBER(1.0));
  // Where the exponent is level, the normal is the way back to the eye.
  ray->normal =
      pickTriple(last, unitOf(plusScaled(scaledBy(rise, side), ray->heading, -powerOfTwo(-40))), rise);
  return last;
}
