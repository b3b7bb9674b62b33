// A solid: a ray stops where matter lasts, bisects back to its surface, and looks from there towards the
// light and the sky.

// In steps. The normal is taken a little under the surface, where a jump in the exponent cannot spoil it, and
// the colour further down, since the surface itself is at the level.
#define NORMAL_DEPTH NUMBER(0.25)
#define TINT_DEPTH NUMBER(3.0)
#define LIFT NUMBER(1.5)
// A shadow's steps begin this long, and grow by this share of the way gone.
#define SHADOW_STEP NUMBER(0.004)
#define SHADOW_GROWTH NUMBER(0.03)
#define SHADOW_DENSITY NUMBER(70.0)
#define LAMP_RADIUS NUMBER(0.02)

FN Mask isOnWall(INOUT(Block) block, INOUT(Ray) ray) {
  return isLess(ray->depth, SETTING(VOLUME_STEP) * powerOfTwo(2 - BISECTIONS));
}

FN Real scatterAt(INOUT(Block) block, Real place) { return fma(place, NUMBER(4.0), SETTING(VOLUME_SCATTER)); }

// For the stages that look away from the surface. It may lie outside the box.
FN Triple placeAbove(INOUT(Block) block, INOUT(Ray) ray) {
  Mask ambient = isAt(ray, STAGE_AMBIENT);
  Triple lifted = plusScaled(placeAlong(ray, ray->depth), ray->normal, LIFT * SETTING(VOLUME_STEP));
  Real index = scatterAt(block, ray->scatter + pick(ambient, ray->count, NUMBER(0.0)));
  Triple scattered = gatherTriple(block, index);
  return pickTriple(
      ambient,
      plusScaled(lifted, plusScaled(ray->normal, scattered, NUMBER(0.9)),
                 gatherEntry(block, index + NUMBER(3.0))),
      plusScaled(lifted, plusScaled(tripleSetting(block, VOLUME_LIGHT), scattered, LAMP_RADIUS), ray->reach));
}

FN Mask looksAway(INOUT(Ray) ray) { return either(isAt(ray, STAGE_SHADOW), isAt(ray, STAGE_AMBIENT)); }

FN Mask takesNormal(INOUT(Ray) ray) {
  return both(isLess(STAGE_CONFIRM, ray->stage), isLess(ray->stage, STAGE_TINT));
}

FN Triple placeInSolid(INOUT(Block) block, INOUT(Ray) ray) {
  Real stride = SETTING(VOLUME_STEP);
  Real ahead = pick(isAt(ray, STAGE_BISECT), -smaller(ray->reach, ray->depth),
                    pick(isAt(ray, STAGE_CONFIRM), WHOLE(SOLID_STEPS) * stride,
                         pick(takesNormal(ray), NORMAL_DEPTH * stride, NUMBER(0.0))));
  Real under =
      pick(both(isAt(ray, STAGE_TINT), opposite(isOnWall(block, ray))), -TINT_DEPTH * stride, NUMBER(0.0));
  Triple place =
      nudged(ray, intoBox(block, plusScaled(placeAlong(ray, ray->depth + ahead), ray->normal, under)));
  if (!anyOf(looksAway(ray))) return place;
  return pickTriple(looksAway(ray), intoBox(block, placeAbove(block, ray)), place);
}

// Matter that lasts cannot slip between samples that are SOLID_STEPS apart. So a ray leaps, and goes back
// over a leap step by step only if that ends in matter. `held` is the steps left of going back, or -1 after a
// leap, and `count` the samples in a row that were inside. Gives the rays that have found nothing.
FN Mask seekSurface(INOUT(Block) block, INOUT(Ray) ray, Mask seeking, Mask inside) {
  Real stride = SETTING(VOLUME_STEP);
  Mask returns = both(inside, isLess(ray->held, NUMBER(0.0)));
  Mask leaps = both(opposite(inside), isLess(ray->held, NUMBER(1.0)));
  Real count = pick(both(inside, opposite(returns)), ray->count + NUMBER(1.0), NUMBER(0.0));
  Mask found = both(seeking, isEqual(count, WHOLE(SOLID_STEPS)));
  // Matter at the far wall is judged as if it went on along it.
  Mask ended = both(both(seeking, opposite(inside)), isLess(ray->passage, ray->depth + stride));

  Real steps =
      pick(either(returns, found), WHOLE(1 - SOLID_STEPS), pick(leaps, WHOLE(SOLID_STEPS), NUMBER(1.0)));
  Real left = pick(returns, WHOLE(SOLID_STEPS - 1),
                   pick(leaps, NUMBER(-1.0), larger(ray->held - NUMBER(1.0), NUMBER(0.0))));
  ray->depth = pick(seeking, fma(stride, steps, ray->depth), ray->depth);
  ray->held = pick(seeking, left, ray->held);
  ray->count = pick(seeking, pick(found, NUMBER(0.0), count), ray->count);
  ray->reach = pick(found, stride * NUMBER(0.5), ray->reach);
  ray->stage = pick(found, STAGE_BISECT, ray->stage);
  return ended;
}

// Bisects, with `count` for the halvings, and then looks for matter a whole thickness further on, so that
// what is solid does not depend on where the steps fell. Gives the rays that have found nothing.
FN Mask settleSurface(INOUT(Block) block, INOUT(Ray) ray, Mask bisecting, Mask confirming, Mask inside) {
  Mask thin = both(confirming, opposite(inside));
  Real depth = pick(both(bisecting, inside), larger(ray->depth - ray->reach, NUMBER(0.0)), ray->depth);
  ray->depth = pick(thin, fma(SETTING(VOLUME_STEP), WHOLE(SOLID_STEPS + 1), depth), depth);
  ray->reach = pick(bisecting, ray->reach * NUMBER(0.5), ray->reach);
  ray->count = pick(bisecting, ray->count + NUMBER(1.0), pick(thin, NUMBER(0.0), ray->count));
  ray->held = pick(thin, NUMBER(0.0), ray->held);
  Mask passes = either(both(confirming, inside), both(bisecting, isEqual(ray->count, WHOLE(BISECTIONS))));
  ray->stage = pick(passes, ray->stage + NUMBER(1.0), pick(thin, STAGE_SEEK, ray->stage));
  return both(thin, isLess(ray->passage, ray->depth));
}

// Thin sheets are not drawn, so matter comes to cast its shadow only as it lasts. `count` is how much of it
// does.
FN void takeShadow(INOUT(Block) block, INOUT(Ray) ray, Mask shading, Mask inBox, Real matter) {
  Real stride = fma(ray->reach, SHADOW_GROWTH, SHADOW_STEP);
  Real lasting =
      smaller(matter, ray->count + quotient(stride, WHOLE(2 * SOLID_STEPS) * SETTING(VOLUME_STEP)));
  Real kept = larger(fma(-smaller(lasting, ray->count) * stride, SHADOW_DENSITY, NUMBER(1.0)), NUMBER(0.0));
  Mask ended = both(shading, either(opposite(inBox), isLess(ray->sun, NUMBER(0.03))));
  ray->sun = pick(shading, ray->sun * kept, ray->sun);
  ray->reach = pick(shading, ray->reach + stride, ray->reach);
  ray->count = pick(shading, pick(ended, NUMBER(0.0), lasting), ray->count);
  ray->stage = pick(ended, STAGE_AMBIENT, ray->stage);
}

// Gives the rays that it has lit.
FN Mask lightSurface(INOUT(Block) block, INOUT(Ray) ray, Mask shading, Mask ambient, Real exponent) {
  Mask inBox = isInBox(block, placeAbove(block, ray));
  // Matter thickens gradually under its surface, which softens a shadow's edge.
  Real below = quotient(SETTING(VOLUME_LEVEL) - exponent, SETTING(VOLUME_SOFTNESS));
  Real matter = pick(inBox, within(below, NUMBER(0.0), NUMBER(1.0)), NUMBER(0.0));
  takeShadow(block, ray, shading, inBox, matter);
  ray->shelter = pick(ambient, ray->shelter + matter, ray->shelter);
  ray->count = pick(ambient, ray->count + NUMBER(1.0), ray->count);
  Mask lit = both(ambient, isEqual(ray->count, WHOLE(AMBIENT_PROBES)));
  if (!anyOf(lit)) return lit;
  Real open = larger(fma(ray->shelter, NUMBER(-0.055), NUMBER(1.0)), NUMBER(0.0));
  Real sun = ray->sun * fma(open, NUMBER(0.5), NUMBER(0.5));
  ray->light =
      pickTriple(lit, litColour(block, ray, matterColour(block, ray->held), sun, open * open), ray->light);
  ray->clear = pick(lit, NUMBER(0.0), ray->clear);
  ray->surface = pick(lit, ray->approach + ray->depth, ray->surface);
  return lit;
}

FN Mask takeInSolid(INOUT(Block) block, INOUT(Ray) ray, Real exponent) {
  Mask seeking = isAt(ray, STAGE_SEEK);
  Mask bisecting = isAt(ray, STAGE_BISECT);
  Mask confirming = isAt(ray, STAGE_CONFIRM);
  Mask shading = isAt(ray, STAGE_SHADOW);
  Mask ambient = isAt(ray, STAGE_AMBIENT);
  Mask tinting = isAt(ray, STAGE_TINT);
  Mask sloping = takesNormal(ray);
  Mask ended = everyLane(false);
  if (anyOf(either(shading, ambient))) ended = lightSurface(block, ray, shading, ambient, exponent);
  if (anyOf(sloping)) {
    Mask sloped = takeSlope(block, ray, ray->depth + NORMAL_DEPTH * SETTING(VOLUME_STEP), exponent);
    ray->normal = pickTriple(both(sloped, isOnWall(block, ray)), unitOf(ray->wall), ray->normal);
    ray->held = pick(isAt(ray, STAGE_CENTRE), exponent, ray->held);
  }
  Mask inside = isLess(exponent, SETTING(VOLUME_LEVEL));
  if (anyOf(either(bisecting, confirming)))
    ended = either(ended, settleSurface(block, ray, bisecting, confirming, inside));
  if (anyOf(seeking)) ended = either(ended, seekSurface(block, ray, seeking, inside));
  ray->held = pick(tinting, smaller(ray->held, exponent), ray->held);
  ray->reach = pick(tinting, SHADOW_STEP * ray->jitter, ray->reach);
  ray->count = pick(tinting, NUMBER(0.0), ray->count);
  ray->stage = pick(either(sloping, tinting), ray->stage + NUMBER(1.0), ray->stage);
  return ended;
}
