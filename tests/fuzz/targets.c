/* One program holds all the targets, since each would link the whole library. */
#include "targets.h"

static const struct {
    const char *name;
    void (*run)(struct bytes input);
} TARGETS[] = {
    {"text", fuzz_text},         {"regex", fuzz_regex},     {"crossword", fuzz_crossword},
    {"rush", fuzz_rush},         {"crozzle", fuzz_crozzle}, {"formula", fuzz_formula},
    {"solution", fuzz_solution}, {"play", fuzz_play},       {"origin", fuzz_origin},
    {"options", fuzz_options},   {"saved", fuzz_saved},     {"arguments", fuzz_arguments},
    {"circuit", fuzz_circuit},   {"tile", fuzz_tile},
};

static void (*chosen)(struct bytes input);

/* libFuzzer leaves alone the arguments that start with two dashes. */
int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    struct bytes argument = bytes_of(*count > 1 ? (*arguments)[1] : "");
    take_until(&argument, "--target=");
    for (size_t i = 0; i < sizeof TARGETS / sizeof *TARGETS; i++)
        if (strcmp(argument.start, TARGETS[i].name) == 0)
            chosen = TARGETS[i].run;
    if (chosen)
        return 0;
    fputs("The first argument must be --target=NAME, with one of these names:", stderr);
    for (size_t i = 0; i < sizeof TARGETS / sizeof *TARGETS; i++)
        fprintf(stderr, " %s", TARGETS[i].name);
    fputs("\n", stderr);
    exit(2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    chosen((struct bytes){size ? (const char *)data : "", size});
    return 0;
}
