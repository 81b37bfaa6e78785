/* The targets. Each says how it takes its input apart; a "part" is what take_part gives. */
#ifndef FUZZ_TARGETS_H
#define FUZZ_TARGETS_H

#include <stdint.h>

#include "trial.h"

/* A puzzle file: of any type, or read as one of a family's. */
void fuzz_text(struct bytes input);
void fuzz_crossword(struct bytes input);
void fuzz_rush(struct bytes input);
void fuzz_crozzle(struct bytes input);
void fuzz_formula(struct bytes input);
void fuzz_circuit(struct bytes input);
void fuzz_tile(struct bytes input);

/* Parts: a clue, and a text for it to match. */
void fuzz_regex(struct bytes input);

/* Parts: a puzzle, and a solution, a partial one or a strategy. */
void fuzz_solution(struct bytes input);
/* Parts: a puzzle, and the lines that its player types. */
void fuzz_play(struct bytes input);
/* Parts: a reduced problem, and a solution of it or of its source. */
void fuzz_origin(struct bytes input);

/* Parts: a command with an option or an operand on each further line, and the operands' files. */
void fuzz_options(struct bytes input);

/* The words of a command line, one a line. */
void fuzz_arguments(struct bytes input);

/* A checkpoint, if there is one part. Otherwise parts: a shard, its receipt, the next shard... */
void fuzz_saved(struct bytes input);

/* libFuzzer's entry points. The first argument of the program must be --target=NAME. */
int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

/* libFuzzer's own mutations. It is weak since the replay, which mutates nothing, lacks it. */
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

#endif
