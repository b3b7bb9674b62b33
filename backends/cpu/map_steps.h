// What kernels/forms/formula.h asks of its host. Like the kernels, it is included inside a class.

FN Step mapStep(Block* block, Real x, Real rate, bool summed) {
  const formula::Code& code = *block->code;
  const formula::StepCode& step = summed ? code.summed : code.warmup;
  REGISTER(X_REGISTER) = x;
  REGISTER(RATE_REGISTER) = rate;
  interpret({code.instructions.data(), static_cast<std::size_t>(step.instructions)}, block->registers);
  return {REGISTER(step.next), REGISTER(code.slope), REGISTER(step.watched)};
}

FN void storeTerms(Block* block, Real rate, int first) {
  REGISTER(RATE_REGISTER) = rate;
  interpret(block->code->termsStep(), block->registers);
  for (const int term : block->code->terms) TERM(first++) = REGISTER(term);
}

FN void runOwnSteps(Block* block, Quick* quick, const std::uint32_t* offsets, int steps, bool summed) {
  if (block->workspace->run(summed ? PART_STEP : PART_WARM_STEP, quick, offsets, steps)) return;
  interpretQuickSteps(*block->code, summed, quick, {offsets, offsets + steps}, block->terms,
                      block->registers);
}

FN void quickStep(Block* block, Quick* quick, int first, bool held, bool summed) {
  const auto offset = static_cast<std::uint32_t>(first * sizeof(Real));
  runOwnSteps(block, quick, &offset, 1, summed);
}

FN bool ranOwnSteps(Block* block, Quick* quick, int place, int steps, bool summed) {
  runOwnSteps(block, quick, &block->workspace->offsets[place], steps, summed);
  return true;
}
