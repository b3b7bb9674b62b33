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

#define STUDIO(index) SETTING(VOLUME_STUDIO + (index))

// Under a main light, of which `sun` arrives, and the sky, of which `open` does.
FN Triple litColour(INOUT(Block) block, INOUT(Ray) ray, Triple colour, Real sun, Real open) {
  Triple towards = tripleSetting(block, VOLUME_LIGHT);
  Triple sky = tripleSetting(block, VOLUME_SKY);
  Real metal = SETTING(VOLUME_METAL);
  Real facing = -dotOf(ray->normal, ray->heading);
  Triple mirrored = plusScaled(ray->heading, ray->normal, facing + facing);

  Real sunward = dotOf(ray->normal, towards);
  Real lit = larger(fma(sunward, NUMBER(1.0) - STUDIO(STUDIO_WRAP), STUDIO(STUDIO_WRAP)), NUMBER(0.0));
  Real matt = lit * lit;
  Real key = sun * STUDIO(STUDIO_KEY) *
             fma(metal, fma(glintOf(mirrored, towards, NUMBER(0.4)), NUMBER(2.2), -matt), matt);
  Real fill = open * STUDIO(STUDIO_FILL) * fma(ray->normal.y, NUMBER(0.4), NUMBER(0.6));
  Triple arriving =
      plusScaled(plusScaled(evenly(key), eachTimes(colour, colour), open * STUDIO(STUDIO_BOUNCE)), sky, fill);

  // A highlight takes some of the colour beneath it, and on metal most.
  Triple tint = blendOf(evenly(NUMBER(1.0)), colour, fma(metal, NUMBER(0.4), NUMBER(0.45)));
  Real glint = sun * SETTING(VOLUME_GLINT) * glintOf(mirrored, towards, SETTING(VOLUME_SPREAD));
  Real grazing = within(NUMBER(1.0) - facing, NUMBER(0.0), NUMBER(1.0));
  Triple rim = blendOf(scaledBy(sky, STUDIO(STUDIO_FAR_RIM)),
                       scaledBy(blendOf(colour, tint, NUMBER(0.3)), STUDIO(STUDIO_RIM)),
                       within(fma(sunward, NUMBER(1.5), NUMBER(0.9)), NUMBER(0.0), NUMBER(1.0)));
  return plusScaled(plusScaled(eachTimes(colour, arriving), tint, glint), rim,
                    open * (grazing * grazing * grazing));
}

// As on film, dim light is darkened, which deepens its hue, and bright light bends towards white.
FN Real toned(Real light, Real toe) {
  Real deepened = light * quotient(fma(toe, NUMBER(0.25), light), light + toe);
  return deepened * inverseRoot(fma(deepened, deepened, NUMBER(1.0)));
}

// Ends the rays in `ended`, with `behind` showing through what they have gathered.
FN void finishRays(INOUT(Block) block, INOUT(Ray) ray, Mask ended, Triple behind, Mask met) {
  Real toe = STUDIO(STUDIO_TOE);
  Triple own = tripleOf(toned(ray->light.x, toe), toned(ray->light.y, toe), toned(ray->light.z, toe));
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
  finishRays(block, ray, both(leaving, opposite(atFace)), backdrop, isLess(ray->clear, NUMBER(1.0)));
}

// The cutting plane's face is the flat picture, which no light changes.
FN void takeFace(INOUT(Block) block, INOUT(Ray) ray, Real exponent) {
  Mask atFace = isAt(ray, STAGE_FACE);
  if (!anyOf(atFace)) return;
  ray->surface =
      pick(both(atFace, isLess(ray->surface, NUMBER(0.0))), ray->approach + ray->depth, ray->surface);
  finishRays(block, ray, atFace, paletteColour(block, exponent), atFace);
}
