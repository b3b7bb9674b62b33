// Near zero a map only multiplies the orbit by its slope there. These tell from such factors, which for the
// logistic map are its rates, whether underflow can matter.

#define SAFE_BITS WHOLE(BY_PRECISION(WIDE_SAFE_BITS, NARROW_SAFE_BITS))

// The bits by which one pattern raises and lowers an orbit near zero.
STRUCT(Swing) {
  Real rise;
  Real fall;
};

FN void startSwing(INOUT(Swing) swing) {
  swing->rise = NUMBER(0.0);
  swing->fall = NUMBER(0.0);
}

FN void addToSwing(INOUT(Swing) swing, Real factor, Scalar count) {
  Real bits = splat(count) * log2OfNormal(factor);
  swing->rise = swing->rise + larger(bits, NUMBER(0.0));
  swing->fall = swing->fall - smaller(bits, NUMBER(0.0));
}

// Whether the logistic map's orbit could both underflow and come back, or a slope could underflow. An orbit
// that only dies out does neither.
FN Mask risksUnderflow(INOUT(Block) block) {
  LOCAL(Swing, swing);
  startSwing(swing);
  Mask faint = everyLane(false);
  for (int letter = 0; letter < LETTERS; ++letter) {
    Scalar count = scalarEntry(block, SCALAR_COUNTS + letter);
    if (count == LITERAL(0.0)) continue;
    Real rate = rateOfLetter(block, letter);
    addToSwing(swing, rate, count);
    faint = either(
        faint, both(isLess(exponentOf(rate), -SAFE_BITS), opposite(sameBits(absolute(rate), NUMBER(0.0)))));
  }
  Real depth = swing->fall - splat(scalarEntry(block, SCALAR_START + 1));
  return either(
      faint, both(isLess(SAFE_BITS, depth), opposite(isLess(swing->rise, smaller(swing->fall, SAFE_BITS)))));
}
