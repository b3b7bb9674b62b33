// The colours of what a ray meets, in linear light.

FN Triple paletteColour(INOUT(Block) block, Real exponent) {
  Mask chaos = isLess(NUMBER(0.0), exponent);
  Real size = absolute(exponent);
  Real place = WHOLE(SHADES) *
               quotient(size, size + pick(chaos, SETTING(VOLUME_MIDDLES + 1), SETTING(VOLUME_MIDDLES)));
  Real shade = within(roundDown(place), NUMBER(0.0), WHOLE(SHADES - 1));
  Real index = fma(shade + pick(chaos, WHOLE(SHADES + 1), NUMBER(0.0)), NUMBER(3.0), SETTING(VOLUME_COLOURS));
  return blendOf(gatherTriple(block, index), gatherTriple(block, index + NUMBER(3.0)), place - shade);
}

FN Triple matterColour(INOUT(Block) block, Real exponent) {
  return paletteColour(block, exponent - SETTING(VOLUME_COLOUR_SHIFT));
}

// A lamp's image in a surface: 1 where the mirrored ray heads straight for it.
FN Real glintOf(Triple mirrored, Triple towards, Real spread) {
  Real near = quotient(spread, spread + larger(NUMBER(1.0) - dotOf(mirrored, towards), NUMBER(0.0)));
  return near * near;
}

// A main light, of which `sun` arrives, and a counterlight and the sky, of which `open` does.
FN Triple litColour(INOUT(Block) block, INOUT(Ray) ray, Triple colour, Real sun, Real open) {
  Triple towards = tripleSetting(block, VOLUME_LIGHT);
  Triple counter = tripleSetting(block, VOLUME_COUNTERLIGHT);
  Triple sky = tripleSetting(block, VOLUME_SKY);
  Real metal = SETTING(VOLUME_METAL);
  Real facing = -dotOf(ray->normal, ray->heading);
  Triple mirrored = plusScaled(ray->heading, ray->normal, facing + facing);
  Real grazing = within(NUMBER(1.0) - facing, NUMBER(0.0), NUMBER(1.0));
  Real rim = grazing * grazing * grazing;

  Real lit = larger(fma(dotOf(ray->normal, towards), NUMBER(1.0) - NUMBER(0.25), NUMBER(0.25)), NUMBER(0.0));
  Real sheen = glintOf(mirrored, towards, NUMBER(0.35));
  Real key = sun * fma(metal, fma(sheen, NUMBER(2.5), -lit * lit), lit * lit) * NUMBER(1.7);
  Real back = glintOf(mirrored, counter, NUMBER(0.25));
  Real fill = open * fma(ray->normal.y, NUMBER(0.4), NUMBER(0.6)) * NUMBER(0.3);
  // Light that has bounced about in the shade has taken the colour twice.
  Triple arriving = plusScaled(plusScaled(evenly(key), colour, open * NUMBER(0.2)), sky, fill);
  Triple body = eachTimes(colour, arriving);

  Real glint = sun * SETTING(VOLUME_SHINE) * glintOf(mirrored, towards, SETTING(VOLUME_SPREAD)) * NUMBER(1.5);
  Triple glossy =
      plusScaled(body, blendOf(evenly(NUMBER(1.0)), colour, fma(metal, NUMBER(0.5), NUMBER(0.3))), glint);
  return plusScaled(glossy, sky, open * SETTING(VOLUME_SHINE) * fma(rim, NUMBER(0.15), back * NUMBER(0.1)));
}

// Bright light bends towards white, as on film, so that no channel clips.
FN Real toned(Real light) { return light * inverseRoot(fma(light, light, NUMBER(1.0))); }

// Ends the rays in `ended`, with `behind` showing through what they have gathered.
FN void finishRays(INOUT(Ray) ray, Mask ended, Triple behind, Mask met) {
  Triple own = tripleOf(toned(ray->light.x), toned(ray->light.y), toned(ray->light.z));
  ray->light = pickTriple(ended, plusScaled(own, behind, ray->clear), ray->light);
  ray->orbits = pick(both(ended, opposite(met)), -ray->orbits, ray->orbits);
  ray->stage = pick(ended, STAGE_DONE, ray->stage);
}

// For rays that have passed all the matter that shows.
FN void leaveBox(INOUT(Block) block, INOUT(Ray) ray, Mask leaving) {
  if (!anyOf(leaving)) return;
  Mask atFace = both(both(leaving, isLess(NUMBER(-0.5), ray->cutAt)), isLess(NUMBER(0.0), ray->clear));
  ray->stage = pick(atFace, STAGE_FACE, ray->stage);
  ray->depth = pick(atFace, ray->cutAt, ray->depth);
  Triple backdrop =
      plusScaled(tripleSetting(block, VOLUME_BACKDROP), tripleSetting(block, VOLUME_BACKDROP + 3),
                 quotient(ray->offCentre * NUMBER(1.5), ray->offCentre + NUMBER(0.5)));
  finishRays(ray, both(leaving, opposite(atFace)), backdrop, isLess(ray->clear, NUMBER(1.0)));
}

// The cutting plane's face is the flat picture, which no light changes.
FN void takeFace(INOUT(Block) block, INOUT(Ray) ray, Real exponent) {
  Mask atFace = isAt(ray, STAGE_FACE);
  if (!anyOf(atFace)) return;
  ray->surface =
      pick(both(atFace, isLess(ray->surface, NUMBER(0.0))), ray->approach + ray->depth, ray->surface);
  finishRays(ray, atFace, paletteColour(block, exponent), atFace);
}
