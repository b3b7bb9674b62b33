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

FN void quickStep(Block* block, Quick* quick, int first, bool held, bool summed) {
  const formula::Code& code = *block->code;
  const formula::StepCode& step = summed ? code.quick : code.warmup;
  REGISTER(X_REGISTER) = quick->x;
  for (const int term : code.terms) REGISTER(term) = TERM(first++);
  interpret(code.quickStep(summed), block->registers);
  takeQuickStep(quick, REGISTER(step.next), REGISTER(code.quickSlope), REGISTER(step.watched), summed);
}

FN bool ranMachineCode(Block* block, Quick* quick, int place, int steps, bool summed) {
  Workspace& workspace = *block->workspace;
  return workspace.run(summed ? PART_STEP : PART_WARM_STEP, quick, &workspace.offsets[place], steps);
}
