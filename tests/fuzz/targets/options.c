/* The target for options and their values, and for what the name of a file says. */
#include "../targets.h"

enum { MOST_OPERANDS = 3 };

/* These would read any file that the input names; fuzz_saved and fuzz_solution have them. */
static bool reads_files(const char *word)
{
    return strcmp(word, "merge") == 0 || strncmp(word, "--from=", 7) == 0 ||
           strncmp(word, "--checkpoint=", 13) == 0 || strncmp(word, "--theme=", 8) == 0 ||
           strncmp(word, "--exclude=", 10) == 0;
}

/* The checks of a result could not tell where such a name ends. */
static bool is_awkward_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (*at == ':' || (unsigned char)*at < ' ')
            return true;
    return !*name;
}

void fuzz_options(struct bytes input)
{
    struct bytes words = take_part(&input);
    char *command = string_of(take_until(&words, "\n"));
    struct trial trial = trial_new(command, "");
    for (int operands = 0; words.size;) {
        char *word = string_of(take_until(&words, "\n"));
        if (strncmp(word, "--", 2) != 0) {
            if (!is_awkward_name(word) && operands++ < MOST_OPERANDS)
                trial_add(&trial, word, take_part(&input));
        } else if (!reads_files(word)) {
            trial_set(&trial, bytes_of(word + 2));
        }
        free(word);
    }
    trial_limit(&trial);
    if (!reads_files(command))
        trial_run(&trial);
    trial_free(&trial);
    free(command);
}
