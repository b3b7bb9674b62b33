// Glass: each sample below the level absorbs some of the light from behind it, and gives its own.

// Within matter, a normal serves for this many steps.
#define STEPS_PER_NORMAL 4

FN Triple placeInGlass(INOUT(Block) block, INOUT(Ray) ray) {
  return nudged(ray, intoBox(block, placeAlong(ray, ray->depth)));
}

FN void absorb(INOUT(Block) block, INOUT(Ray) ray, Mask absorbing) {
  Real below = within(SETTING(VOLUME_LEVEL) - ray->held, NUMBER(0.0), WHOLE(DENSEST_BITS));
  Real clear = pick(absorbing, ray->clear * exponential(-below * SETTING(VOLUME_ABSORPTION)), ray->clear);
  Triple colour = matterColour(block, ray->held);
  // What lies deep is seen through the glass before it, and takes on more of its colour.
  Triple seen =
      eachTimes(litColour(block, ray, colour, NUMBER(1.0), NUMBER(1.0)),
                blendOf(evenly(NUMBER(1.0)), colour, (NUMBER(1.0) - ray->clear) * STUDIO(STUDIO_DEEPENING)));
  ray->light = pickTriple(absorbing, plusScaled(ray->light, seen, ray->clear - clear), ray->light);
  Mask halved = both(isLess(clear, NUMBER(0.5)), isLess(ray->surface, NUMBER(0.0)));
  ray->surface = pick(both(absorbing, halved), ray->approach + ray->depth, ray->surface);
  ray->clear = pick(isLess(clear, powerOfTwo(-OPAQUE_BITS)), NUMBER(0.0), clear);
}

// `count` is the steps for which the normal still serves.
FN Mask takeInGlass(INOUT(Block) block, INOUT(Ray) ray, Real exponent) {
  Mask seeking = isAt(ray, STAGE_SEEK);
  Mask inside = both(seeking, isLess(exponent, SETTING(VOLUME_LEVEL)));
  Mask sloping = both(opposite(seeking), isLess(ray->stage, STAGE_FACE));
  Mask moving = seeking;
  if (anyOf(either(inside, sloping))) {
    Mask sloped = everyLane(false);
    if (anyOf(sloping)) sloped = takeSlope(block, ray, ray->depth, exponent);
    Mask unlit = both(inside, isLess(ray->count, NUMBER(1.0)));
    Mask absorbing = either(sloped, both(inside, opposite(unlit)));
    ray->held = pick(inside, exponent, ray->held);
    if (anyOf(absorbing)) absorb(block, ray, absorbing);
    ray->count = pick(sloped, WHOLE(STEPS_PER_NORMAL - 1), ray->count - NUMBER(1.0));
    ray->stage = pick(sloping, pick(sloped, STAGE_SEEK, ray->stage + NUMBER(1.0)),
                      pick(unlit, STAGE_SLOPE_X, ray->stage));
    moving = either(sloped, both(seeking, opposite(unlit)));
  }
  ray->count = pick(both(seeking, opposite(inside)), NUMBER(0.0), ray->count);
  ray->depth = pick(moving, ray->depth + SETTING(VOLUME_STEP), ray->depth);
  return both(moving, either(isLess(ray->passage, ray->depth), isEqual(ray->clear, NUMBER(0.0))));
}
