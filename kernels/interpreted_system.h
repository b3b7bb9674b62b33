// Runs a system's parts from the row table. A form defines executeAt.

FN int partAt(INOUT(Block) block, int part) {
  return instructionAt(block, codeWord(block, CODE_PARTS + part));
}

FN void runPart(INOUT(Block) block, int part, INOUT(Run) run) {
  bool steps = part == PART_STEP || part == PART_WARM_STEP;
  int begin = partAt(block, part);
  do {
    if (steps) setRegister(block, RATE_REGISTER, takeRate(block, run));
    // A step's flush follows it in the code.
    int end = partAt(block, steps && flushesAfter(block, run, 1) ? part + 2 : part + 1);
    for (int at = begin; at < end; at += INSTRUCTION_WORDS) executeAt(block, at);
  } while (steps && run->at < run->end);
}
